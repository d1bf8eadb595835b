"""nDCG@10 of the search route, beside that of the embedding alone.

python -m benchmarks.search_quality --scifact FOLDER --banking77 FOLDER [--cache FOLDER]
"""

import argparse
import csv
import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.harness.pawl import Pawl
from benchmarks.harness.report import heading, row, scratch_folder
from benchmarks.memories.corpus import embedded, namespace_of

DISCOUNTS = 1 / np.log2(np.arange(2, 12))


class Task(NamedTuple):
    name: str
    texts: list[str]
    queries: list[tuple[str, set[int]]]


def _table(file: Path, delimiter: str = ",") -> list[dict[str, str]]:
    with file.open(newline="", encoding="utf-8") as opened:
        return list(csv.DictReader(opened, delimiter=delimiter))


def _objects(*files: Path) -> list[dict[str, str]]:
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]


def scifact(folder: Path) -> Task:
    papers = _objects(*sorted(folder.glob("corpus*.jsonl")))
    position = {paper["_id"]: n for n, paper in enumerate(papers)}
    claims = {claim["_id"]: claim["text"] for claim in _objects(folder / "queries.jsonl")}
    relevant = defaultdict(set)
    for pair in _table(folder / "qrels-test.tsv", "\t"):
        relevant[pair["query-id"]].add(position[pair["corpus-id"]])
    texts = [f"{paper['title']} {paper['text']}" for paper in papers]
    return Task("SciFact abstracts", texts, [(claims[claim], found) for claim, found in relevant.items()])


def banking77(folder: Path) -> Iterator[Task]:
    """Training texts are the memories, test texts the queries, and the same intent is relevant."""
    train, test = _table(folder / "train.csv"), random.Random(0).sample(_table(folder / "test.csv"), 1000)
    for kept in (random.Random(0).sample(train, 300), train):
        relevant = defaultdict(set)
        for n, text in enumerate(kept):
            relevant[text["category"]].add(n)
        queries = [(query["text"], relevant[query["category"]]) for query in test if query["category"] in relevant]
        yield Task("BANKING77 sentences", [text["text"] for text in kept], queries)


def order_numbers() -> Task:
    chance = random.Random(0)
    numbers = chance.sample(range(40_000, 50_000), 500)
    events = ["shipped on Monday", "was refunded", "is held at customs", "arrived damaged"]
    texts = [f"Order ORD-{number} {chance.choice(events)}." for number in numbers]
    queries = [(f"What happened to order ORD-{number}?", {n}) for n, number in enumerate(numbers[:100])]
    return Task("Generated order numbers", texts, queries)


def ndcg(ranking: Sequence[int], relevant: set[int]) -> float:
    gain = sum(discount for discount, found in zip(DISCOUNTS, ranking, strict=False) if found in relevant)
    return float(gain / DISCOUNTS[: len(relevant)].sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--scifact", "--banking77", "--cache"):
        parser.add_argument(option, type=Path)
    given = parser.parse_args()
    tasks = [*([scifact(given.scifact)] if given.scifact else []), order_numbers()]
    tasks += banking77(given.banking77) if given.banking77 else []
    heading("data", "memories", "queries", "embedding alone", "search route")
    with scratch_folder() as folder, (pawl := Pawl(folder)).server():
        tenant = pawl.tenant()
        for name, texts, queries in tasks:
            vectors, asked = embedded(texts, given.cache), embedded([query for query, _ in queries], given.cache)
            namespace = namespace_of(pawl, tenant, texts, vectors)
            scores = []
            for (query, relevant), vector in zip(queries, asked, strict=True):
                found = tenant.agent.call("POST", "/v1/memory/search", {"namespaceId": namespace, "query": query})
                routed = [int(memory["stableKey"]) for memory in found["memories"]]
                scores.append([ndcg(list(np.argsort(-(vectors @ vector))[:10]), relevant), ndcg(routed, relevant)])
            row(name, f"{len(texts):,}", len(queries), *(f"{mean:.3f}" for mean in np.mean(scores, axis=0)))


if __name__ == "__main__":
    main()
