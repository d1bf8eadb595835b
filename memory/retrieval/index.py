"""Exact search over every version that a namespace has had, at any of its revisions."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from memory.retrieval.embedder import Vectors
from memory.retrieval.keywords import Keywords, Mask, Scores

Key = TypeVar("Key")
_SPAN = np.dtype([("since", float), ("until", float), ("expires", float)], align=True)


@dataclass(frozen=True)
class Hit(Generic[Key]):
    key: Key
    score: float


class Index(Generic[Key]):
    """Rows are only added, and a mask says which take part. Not safe to share between threads without a lock."""

    def __init__(self) -> None:
        self._keys: list[Key] = []
        self._rows: dict[Key, int] = {}
        self._keywords = Keywords()
        self._vectors: Vectors = np.empty((0, 0), dtype=np.float32)
        self._spans = np.empty(0, dtype=_SPAN)

    def __len__(self) -> int:
        return len(self._keys)

    def __contains__(self, key: Key) -> bool:
        return key in self._rows

    def add(self, key: Key, text: str, vector: Vectors, since: float = math.inf, expires: float = math.inf) -> None:
        """A row that is live from revision `since`. By default it never is, and takes part only when masked in."""
        row = len(self)
        if row == len(self._spans):
            self._grow(len(vector))
        self._vectors[row], self._spans[row] = vector, (since, math.inf, expires)
        self._keywords.add(text)
        self._rows[key] = row
        self._keys.append(key)

    def _grow(self, width: int) -> None:
        """Room that no row has used yet takes no memory."""
        full, room = self._vectors, max(2 * len(self), 64)
        self._vectors = np.empty((room, width), dtype=np.float32)
        self._vectors[: len(self)] = full.reshape(-1, width)
        self._spans = np.resize(self._spans, room)

    def end(self, key: Key, revision: int) -> None:
        """From `revision` on, the row is no longer live."""
        self._spans["until"][self._rows[key]] = revision

    def forget(self, keys: Iterable[Key]) -> None:
        """Nothing of their text or vectors stays, and they were never live."""
        rows = [self._rows.pop(key) for key in keys if key in self]
        self._vectors[rows], self._spans["since"][rows] = 0, math.inf
        self._keywords.forget(rows)

    def live(self, revision: int, at: float, *, plus: Iterable[Key] = (), minus: Iterable[Key] = ()) -> Mask:
        spans = self._spans[: len(self)]
        mask: Mask = (spans["since"] <= revision) & (revision < spans["until"]) & (at < spans["expires"])
        mask[[self._rows[key] for key in minus if key in self]] = False
        mask[[self._rows[key] for key in plus]] = True
        return mask

    def search(self, query: str, vector: Vectors, among: Mask, limit: int) -> list[Hit[Key]]:
        """By meaning, helped by keywords. Scores are at most 1."""
        if not among.any():
            return []
        boost, most = self._keywords.boost(query, among)
        scores: Scores = self._vectors[: len(self)] @ vector + boost
        scores /= 1 + most
        return self._best(scores, among, limit)

    def nearest(self, vector: Vectors, among: Mask, limit: int) -> list[Hit[Key]]:
        """By cosine alone."""
        return self._best(self._vectors[: len(self)] @ vector, among, limit) if among.any() else []

    def _best(self, scores: Scores, among: Mask, limit: int) -> list[Hit[Key]]:
        scores[~among] = -np.inf
        limit = min(limit, int(np.count_nonzero(among)))
        # Rounding hides the last bits, which vary with a row's position; ties then go to the older row.
        scores = scores.round(5)
        rows = np.flatnonzero(scores >= np.partition(scores, -limit)[-limit])
        rows = rows[np.argsort(-scores[rows], kind="stable")[:limit]]
        return [Hit(self._keys[row], round(float(scores[row]), 5)) for row in rows]
