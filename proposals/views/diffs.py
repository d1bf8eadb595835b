"""Differences by line, word and key, as plain data for templates to escape."""

import re
import sys
import time
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Literal, NamedTuple

from diff_match_patch import diff_match_patch

from accounts.views.forms import as_json
from core.text import digest
from proposals.kinds import Change

CONTEXT_LINES = 3
SHORT_VALUE = 80
SEARCH_SECONDS = 1.0

_WORD = re.compile(r"\w+|[ \t]+|.", re.DOTALL)
_UNUSUAL = re.compile(r"[^\t\n -~]")
_BLANK_LOOKING = re.compile("[\u034f\u115f\u1160\u3164\uffa0\ufe00-\ufe0d\U000e0100-\U000e01ef]")
_ABSENT = object()


class Span(NamedTuple):
    text: str
    is_changed: bool = False


class Line(NamedTuple):
    """A `folded` one holds a run of unchanged lines, `length` in all."""

    kind: Literal["same", "removed", "added", "folded"]
    spans: list[Span]
    old: int | None = None
    new: int | None = None
    length: int = 1


class Setting(NamedTuple):
    """Short values stand side by side; long ones come as `lines`."""

    key: str
    before: str | None
    after: str | None
    lines: Sequence[Line] = ()


@dataclass
class Diff:
    change: Change
    lines: list[Line] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)
    unchanged: list[Setting] = field(default_factory=list)

    @property
    def added(self) -> int:
        return sum(line.kind == "added" for line in self.lines)

    @property
    def removed(self) -> int:
        return sum(line.kind == "removed" for line in self.lines)


def diffs_of(changes: Sequence[Change]) -> list[Diff]:
    """The search for the smallest difference is quadratic, so it has a deadline. Past it, differences are coarser."""
    deadline = time.time() + SEARCH_SECONDS
    return [_diff(change, deadline) for change in changes]


def visible(text: str) -> str:
    """Spells out the characters that a reviewer would not see, or that would reorder what they do see."""

    def spelled(match: re.Match[str]) -> str:
        is_hidden = unicodedata.category(match[0]) in ("Cc", "Cf", "Zl", "Zp") or _BLANK_LOOKING.match(match[0])
        return "␍" if match[0] == "\r" else f"⟨U+{ord(match[0]):04X}⟩" if is_hidden else match[0]

    return _UNUSUAL.sub(spelled, text)


def _diff(change: Change, deadline: float) -> Diff:
    if change.form != "settings":
        sides = [side if side is None else _as_text(side, change.form) for side in (change.before, change.after)]
        return Diff(change, list(_lines(sides[0], sides[1], deadline)))
    diff = Diff(change)
    for key, *values in _by_key(change.before or {}, change.after or {}):
        old, new = (None if value is _ABSENT else as_json(value) for value in values)
        if old is not None and new is not None and digest(values[0]) == digest(values[1]):
            diff.unchanged.append(Setting(key, old, new))
        elif all(side is None or (len(side) <= SHORT_VALUE and "\n" not in side) for side in (old, new)):
            diff.settings.append(Setting(visible(key), old and visible(old), new and visible(new)))
        else:
            old, new = values if all(isinstance(value, str) for value in values) else (old, new)
            diff.settings.append(Setting(visible(key), None, None, list(_lines(old, new, deadline))))
    return diff


def _as_text(side: Any, form: str) -> str:
    return side if isinstance(side, str) and form != "json" else as_json(side)


def _by_key(before: dict[str, Any], after: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any, Any]]:
    for key in {**after, **before}:
        old, new = before.get(key, _ABSENT), after.get(key, _ABSENT)
        if isinstance(old, dict) and isinstance(new, dict) and (old or new):
            yield from _by_key(old, new, f"{prefix}{key} › ")
        else:
            yield prefix + key, old, new


def _lines(before: str | None, after: str | None, deadline: float) -> Iterator[Line]:
    sides = [[] if text is None else text.split("\n") for text in (before, after)]
    if all(side[-1] == "" for side in sides if side):
        sides = [side[:-1] for side in sides]
    old = new = 1
    for is_same, gone, come in _runs(sides[0], sides[1], deadline):
        if is_same:
            yield from _context(
                gone, old, new, is_last=old + len(gone) > len(sides[0]) and new + len(come) > len(sides[1])
            )
        else:
            removed, added = _marked(gone, come, deadline)
            yield from (Line("removed", spans, old=number) for number, spans in enumerate(removed, old))
            yield from (Line("added", spans, new=number) for number, spans in enumerate(added, new))
        old, new = old + len(gone), new + len(come)


def _context(texts: list[str], old: int, new: int, *, is_last: bool) -> list[Line]:
    def shown(start: int, stop: int) -> list[Line]:
        return [Line("same", [Span(visible(texts[at]))], old + at, new + at) for at in range(start, stop)]

    start = 0 if old == new == 1 else CONTEXT_LINES
    stop = len(texts) - (0 if is_last else CONTEXT_LINES)
    if stop - start <= CONTEXT_LINES:
        return shown(0, len(texts))
    folded = Line("folded", [Span(visible("\n".join(texts[start:stop])))], length=stop - start)
    return [*shown(0, start), folded, *shown(stop, len(texts))]


def _marked(gone: list[str], come: list[str], deadline: float) -> list[list[list[Span]]]:
    """Each side's lines, with the words that differ marked."""
    if not (gone and come) or time.time() > deadline:
        return [[[Span(visible(text))] for text in side] for side in (gone, come)]
    sides: list[list[list[Span]]] = [[[]], [[]]]
    runs = list(_runs(_WORD.findall("\n".join(gone)), _WORD.findall("\n".join(come)), deadline))
    for position, (is_same, *words) in enumerate(runs):
        # A space between two changed words reads better as part of the change.
        is_changed = not is_same or (words[0] == [" "] and 0 < position < len(runs) - 1)
        for lines, side in zip(sides, words, strict=True):
            first, *others = (Span(visible(text), is_changed) for text in "".join(side).split("\n"))
            lines[-1].append(first)
            lines.extend([span] for span in others)
    return [[_joined(spans) for spans in lines] for lines in sides]


def _joined(spans: list[Span]) -> list[Span]:
    alike = groupby((span for span in spans if span.text), lambda span: span.is_changed)
    return [Span("".join(span.text for span in run), is_changed) for is_changed, run in alike]


def _runs(old: list[str], new: list[str], deadline: float) -> Iterator[tuple[bool, list[str], list[str]]]:
    """Alternating runs of equal and of differing tokens, each with its tokens on both sides."""
    tokens = list(dict.fromkeys(old + new))
    if len(tokens) > sys.maxunicode:
        yield False, old, new
        return
    # The library compares characters, so each token stands in as one.
    letters = {token: chr(number) for number, token in enumerate(tokens)}
    differ = diff_match_patch()
    differ.Diff_Timeout = 0  # Turns off a shortcut that ignores the deadline.
    texts = ["".join(letters[token] for token in side) for side in (old, new)]
    for is_same, run in groupby(differ.diff_main(texts[0], texts[1], False, deadline), lambda edit: edit[0] == 0):
        edits = list(run)
        gone, come = (
            [tokens[ord(letter)] for sign, text in edits if sign != other for letter in text] for other in (1, -1)
        )
        yield is_same, gone, come
