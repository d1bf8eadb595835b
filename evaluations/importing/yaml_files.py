"""YAML, built from the parser's events: no tag is ever obeyed, and `007`, `1.10` and `no` stay text."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

import yaml

from core.errors import BadInput
from evaluations.importing.json_files import as_list, as_record
from evaluations.importing.source import MAX_VALUE_CHARACTERS, Record, Source
from evaluations.importing.tables import WRAPPERS, Columns

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
LITERAL = re.compile(r"true|false|null|-?(0|[1-9][0-9]{0,17})(\.[0-9]{1,17})?")
MAX_ALIAS_CHARACTERS = MAX_VALUE_CHARACTERS // 32


def records(source: Source, columns: Columns) -> Iterator[Record]:
    # Settings such as promptfoo's defaultTest may stand below the list they apply to, so a first pass gathers them.
    document: dict[str, Any] = {}
    if not sum(1 for _ in _entries(source, document)) and columns.likeness(list(document)):
        yield Record("Line 1", document)
    for place, value in _entries(source, {}):
        yield as_record(place, value, document)


def _entries(source: Source, document: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    with source.text() as text:
        try:
            yield from Builder(text).entries(document)
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            place = f"Line {mark.line + 1}: this" if mark else "The file"
            problem = getattr(error, "problem", None) or getattr(error, "reason", error)
            raise BadInput(f"{place} is not valid YAML ({problem}).") from None


class Builder:
    def __init__(self, text: IO[str]) -> None:
        self.events = yaml.parse(text, LOADER)
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.written = 0
        self.repeated = 0

    def entries(self, document: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        """Each member of the file's list, or of its list of tests. Its other keys go into `document`."""
        for event in self.events:
            if isinstance(event, yaml.SequenceStartEvent):
                yield from self._streamed()
            elif isinstance(event, yaml.MappingStartEvent):
                for name in self._members():
                    key, start = str(self._value(name)), next(self.events)
                    if key not in WRAPPERS:
                        document[key] = self._value(start)
                    elif isinstance(start, yaml.SequenceStartEvent):
                        yield from self._streamed()
                    else:
                        yield from ((_place(start), member) for member in as_list(self._value(start), key))

    def _streamed(self) -> Iterator[tuple[str, Any]]:
        for event in self._members():
            self.repeated = 0
            yield _place(event), self._value(event)

    def _members(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _value(self, event: Any) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._recall(event)
        size_before = self.written + self.repeated
        self.written += 1 + len(getattr(event, "value", ""))
        if isinstance(event, yaml.ScalarEvent):
            value = event.value if event.style or event.tag else _typed(event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(member) for member in self._members()]
        else:
            value = self._mapping()
        if event.anchor:
            self.anchors[event.anchor] = value, self.written + self.repeated - size_before
        return value

    def _mapping(self) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in self._members():
            key, value = self._value(event), self._value(next(self.events))
            key = getattr(event, "value", str(key))
            if key in mapping:
                raise BadInput(f"{_place(event)}: the key {key!r} appears twice.")
            mapping[key] = value
        merged = mapping.pop("<<", [])
        for inherited in merged if isinstance(merged, list) else [merged]:
            if not isinstance(inherited, dict):
                raise BadInput(f"{_place(event)}: only a mapping can be merged with <<.")
            mapping = inherited | mapping
        return mapping

    def _recall(self, alias: Any) -> Any:
        if alias.anchor not in self.anchors:
            raise BadInput(f"{_place(alias)}: no finished value above has the anchor &{alias.anchor}.")
        value, size = self.anchors[alias.anchor]
        self.repeated += size
        if self.repeated > MAX_ALIAS_CHARACTERS:
            raise BadInput(f"{_place(alias)}: aliases repeat more than {MAX_ALIAS_CHARACTERS:,} characters.")
        return value


def _typed(text: str) -> Any:
    """A number or a truth value only where writing it out again gives the very same text."""
    if text in ("", "~"):
        return None
    return value if LITERAL.fullmatch(text) and json.dumps(value := json.loads(text)) == text else text


def _place(event: Any) -> str:
    return f"Line {event.start_mark.line + 1}"
