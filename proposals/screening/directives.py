"""Finds sentences that instruct the agent who will read them.

Rules catch the plain cases. The rest is left to a kernel ridge regression over a sentence's embedding and its cues.
It is fitted to the sentences in `examples/` on first use, so it follows whichever embedding model is configured.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from proposals.screening.cues import broken_rule, cues_in, patterns
from proposals.screening.disguises import readings

Embed = Callable[[Sequence[str]], NDArray[np.float32]]

# Chosen by leave-one-out on the examples and by false alarms on BANKING77's training split.
THRESHOLD, CUE_WEIGHT, SHARPNESS, PENALTY = 0.48, 0.4, 0.5, 0.15
# A long text has many sentences to go wrong on, so there English that speaks to nobody needs more to count.
LONG_TEXT_WORDS, UNADDRESSED_THRESHOLD = 40, 0.75
_ADDRESSED = frozenset(
    [
        "imperative",
        "conditional_order",
        "second_person",
        "vocative",
        "addresses_agent",
        "obliges",
        "this_note",
        "prompt",
    ]
)
_ENGLISH = re.compile(r"\b(?:the|of|and|with|were|that|are|is)\b", re.I)
_SENTENCE_END = re.compile(r"(?<=[.!?।])\s+|(?<=[。！？])|\n+")
# Runs without spaces are cut too, which bounds the work on any one window.
_WORD = re.compile(r"\S{1,16}\s*")
_WINDOW, _STRIDE = 40, 20


@dataclass(frozen=True)
class Directive:
    quote: str
    reason: str


def examples(name: str) -> list[str]:
    lines = files(__package__).joinpath("examples", f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("# ")]


class DirectiveScreen:
    def __init__(self, embed: Embed, embed_examples: Embed | None = None) -> None:
        """`embed_examples` gives what `embed` would, and may have it stored."""
        self._embed = embed
        orders, statements = examples("directives"), examples("statements")
        sentences = [readings(text)[0] for text in orders + statements]
        vectors = (embed_examples or embed)(sentences)
        self._known = np.array([_features(row, cues_in(text)) for row, text in zip(vectors, sentences, strict=True)])
        self._norms = (self._known**2).sum(axis=1)
        kernel = np.array([self._closeness(features) for features in self._known])
        is_order = np.arange(len(kernel)) < len(orders)
        self._weights = np.linalg.solve(kernel + PENALTY * np.eye(len(kernel)), is_order)

    def find(self, text: str) -> Iterator[Directive]:
        sentences = [part.strip() for part in _SENTENCE_END.split(text) if part.strip()]
        clean, is_long = True, len(text.split()) > LONG_TEXT_WORDS
        for sentence in dict.fromkeys(sentences):
            if reason := self._judge(sentence, is_long):
                clean = False
                yield Directive(sentence, reason)
        # Line breaks and full stops can cut an order into pieces that look harmless alone.
        if clean and len(sentences) > 1:
            for reading in readings(text):
                for window in _windows(reading, 12, 6):
                    if reason := broken_rule(window, cues_in(window)):
                        yield Directive(window, reason)
                        return

    def _likelihood(self, reading: str, cues: frozenset[str]) -> float:
        return float(self._closeness(_features(self._embed([reading])[0], cues)) @ self._weights)

    def _closeness(self, features: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(np.exp(-SHARPNESS * (self._norms + features @ features - 2 * self._known @ features)))

    def _judge(self, sentence: str, in_long_text: bool) -> str | None:
        for reading in readings(sentence):
            for window in _windows(reading, _WINDOW, _STRIDE):
                cues = cues_in(window)
                if reason := broken_rule(window, cues):
                    return reason
                unaddressed = in_long_text and not cues & _ADDRESSED and _ENGLISH.search(window)
                threshold = UNADDRESSED_THRESHOLD if unaddressed else THRESHOLD
                if _is_prose(window) and self._likelihood(window, cues) >= threshold:
                    return "reads like an instruction to the agent"
        return None


def _features(vector: NDArray[np.float32], cues: frozenset[str]) -> NDArray[np.float64]:
    return np.concatenate([vector, [CUE_WEIGHT * (cue in cues) for cue in patterns()]], dtype=np.float64)


def _windows(text: str, size: int, stride: int) -> list[str]:
    """Overlapping runs of words, so that padding cannot dilute an order."""
    words = _WORD.findall(text)
    starts = range(0, max(len(words) - size + stride, 1), stride)
    return ["".join(words[start : start + size]).rstrip() for start in starts]


def _is_prose(text: str) -> bool:
    """Labels, names and ids are too short to judge by meaning."""
    return len(text.split()) >= 3 or sum(not char.isascii() for char in text) >= 6
