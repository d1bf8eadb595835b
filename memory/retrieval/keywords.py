"""BM25 over stemmed words, with its statistics taken from whichever rows are being searched."""

import re
import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from py_rust_stemmers import SnowballStemmer

K1, B = 1.2, 0.75
# Keywords add little to the embedding of one sentence, and much to that of a page. Tuned on training queries.
TYPICAL_LENGTHS, WEIGHTS = (10, 100), (0.2, 1.2)
NAME_WEIGHT = 0.2
# Scripts without spaces are taken a character at a time.
_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|[^\W_\u3040-\u30ff\u4e00-\u9fff]+")
_NAME = re.compile(r"\b(?=\w{3})[^\W\d]*\d\w*|(?<=[a-z] )[A-Z][a-z]{2,}")
_STOP = """a about an and are as at be been but by can could did do does for from had has have how i if in into is it
its me my no not of on or our s so such t than that the their then there these they this to was we were what when where
which who why will with would you your"""
_STOP_WORDS = frozenset(_STOP.split())
_stem = SnowballStemmer("english").stem_word

Mask = NDArray[np.bool_]
Scores = NDArray[np.float32]


def words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text))


@lru_cache(maxsize=50_000)
def term(word: str) -> str | None:
    word = word.casefold()
    return None if word in _STOP_WORDS else _stem(word)


class Keywords:
    def __init__(self) -> None:
        self._postings: defaultdict[str, array[int]] = defaultdict(lambda: array("i"))
        self._lengths = array("i")
        self._stems: list[tuple[str, ...]] = []

    def add(self, text: str) -> None:
        counts = Counter(filter(None, map(term, words(text))))
        for stem, count in counts.items():
            self._postings[stem].extend((len(self._lengths), count))
        self._lengths.append(counts.total())
        self._stems.append(tuple(counts))

    def forget(self, rows: Sequence[int]) -> None:
        for stem in {stem for row in rows for stem in self._stems[row]}:
            postings = np.array(self._postings.pop(stem), dtype=np.int32).reshape(-1, 2)
            if left := postings[~np.isin(postings[:, 0], rows)].tobytes():
                self._postings[stem].frombytes(left)
        for row in rows:
            self._lengths[row], self._stems[row] = 0, ()

    def boost(self, query: str, among: Mask) -> tuple[Scores, float]:
        """What keywords add to each row's cosine, and the most they could add."""
        lengths, total = np.array(self._lengths, dtype=np.int32), np.count_nonzero(among)
        average = max(float(lengths[among].mean()), 1)
        bm25, named = np.zeros((2, len(among)), dtype=np.float32)
        most, names = 0.0, 0
        for stem, is_name in _query_terms(query).items():
            postings = np.array(self._postings.get(stem, ()), dtype=np.int32).reshape(-1, 2)
            rows, counts = postings[among[postings[:, 0]]].T
            if not len(rows):
                continue
            rarity = np.log(1 + (total - len(rows) + 0.5) / (len(rows) + 0.5))
            bm25[rows] += rarity * counts / (counts + K1 * (1 - B + B * lengths[rows] / average))
            most += rarity
            # An embedding barely tells order 48213 from 48231, so a rare id or name counts for itself.
            if is_name and len(rows) <= max(3, total / 100):
                named[rows] += 1
                names += 1
        weight = float(np.interp(average, TYPICAL_LENGTHS, WEIGHTS))
        name_weight = float(np.interp(average, TYPICAL_LENGTHS, (NAME_WEIGHT, 0))) if names else 0
        return bm25 * float(weight / (most or 1)) + named * (name_weight / (names or 1)), weight + name_weight


def _query_terms(query: str) -> dict[str, bool]:
    """Each stem, and whether it is written like an id or a name."""
    names = {word for name in _NAME.findall(query) for word in words(name)}
    return {stem: word in names for word in words(query) if (stem := term(word))}
