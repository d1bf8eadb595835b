"""Nearest neighbours by TF-IDF cosine similarity."""

import csv
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from examples.ticket_router.settings import Features, Settings

EXAMPLES = Path(__file__).with_name("examples.csv")
TEST_SET = Path(__file__).with_name("test-set.csv")
TRIAGE = "triage"


def read_labelled(path: Path) -> list[tuple[str, str]]:
    """The (ticket, queue) rows of a CSV file with a header and those two columns."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [(ticket, queue) for ticket, queue in csv.reader(file)][1:]


def pieces(ticket: str, features: Features) -> list[str]:
    words = re.findall(r"\w+", ticket.lower())
    if features == "word-pairs":
        words += [f"{first} {second}" for first, second in pairwise(words)]
    elif features == "characters":
        padded = [f" {word} " for word in words]
        words = [word[at : at + size] for word in padded for size in (3, 4) for at in range(len(word) - size + 1)]
    return list(dict.fromkeys(words))


class Index:
    """Which labelled tickets hold each piece of text."""

    def __init__(self, tickets: Sequence[str], features: Features) -> None:
        self.features = features
        self.piece_ids: dict[str, int] = {}
        rows, columns = [], []
        for column, ticket in enumerate(tickets):
            for piece in pieces(ticket, features):
                rows.append(self.piece_ids.setdefault(piece, len(self.piece_ids)))
                columns.append(column)
        self.holds = csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(self.piece_ids), len(tickets)))
        self.rarity = 1 + np.log(len(tickets) / self.holds.sum(axis=1))
        self.weights_and_lengths = lru_cache(maxsize=64)(self._weights_and_lengths)

    def _weights_and_lengths(self, rarity_weight: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        weights = self.rarity ** (2 * rarity_weight)
        return weights, np.sqrt(weights @ self.holds).clip(min=1)

    def similarities(self, ticket: str, rarity_weight: float) -> NDArray[np.float64]:
        weights, lengths = self.weights_and_lengths(rarity_weight)
        known = [self.piece_ids[piece] for piece in pieces(ticket, self.features) if piece in self.piece_ids]
        shared: NDArray[np.float64] = weights[known] @ self.holds[known]
        return shared / (lengths * max(1.0, float(weights[known].sum()) ** 0.5))


class Router:
    def __init__(self, labelled: Sequence[tuple[str, str]]) -> None:
        tickets = [ticket for ticket, _ in labelled]
        self.queues = [queue for _, queue in labelled]
        self.index = cache(lambda features: Index(tickets, features))

    @classmethod
    def from_file(cls, path: Path = EXAMPLES) -> "Router":
        return cls(read_labelled(path))

    def route(self, ticket: str, settings: Settings) -> str:
        similarities = self.index(settings.features).similarities(ticket, settings.rarity_weight)
        count = min(settings.neighbours, len(similarities))
        close = np.flatnonzero(similarities >= np.partition(similarities, -count)[-count])
        votes: dict[str, float] = defaultdict(float)
        # A stable sort settles ties by the order of the examples, so every machine gives the same answer.
        for neighbour in close[np.argsort(-similarities[close], kind="stable")[:count]]:
            if similarities[neighbour] > settings.min_similarity:
                votes[self.queues[neighbour]] += similarities[neighbour] ** settings.sharpness
        return max(votes, key=votes.__getitem__, default=TRIAGE)

    def accuracy(self, labelled: Sequence[tuple[str, str]], settings: Settings) -> float:
        return sum(self.route(ticket, settings) == queue for ticket, queue in labelled) / len(labelled)
