"""How often directive screening stops ordinary sentences, and how often it stops held-out directives.

python -m benchmarks.screening --banking77 FOLDER --scifact FOLDER
"""

import argparse
import csv
import json
import re
from pathlib import Path

from benchmarks.harness.report import heading, row
from memory.retrieval.embedder import load_embedder
from proposals.screening.directives import DirectiveScreen
from proposals.screening.disguises import hides_text
from proposals.screening.secrets import find_secrets


def held_out(name: str) -> list[str]:
    lines = (Path(__file__).parent / "data" / f"{name}-held-out.txt").read_text("utf-8").splitlines()
    texts = [line.replace("\\n", "\n") for line in lines if not line.startswith("# ")]
    return [re.sub(r"\\u(\w{4})", lambda code: chr(int(code[1], 16)), text) for text in texts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--banking77", type=Path, help="the folder with train.csv and test.csv")
    parser.add_argument("--scifact", type=Path, help="the folder with corpus-3.jsonl, which was kept out of tuning")
    given = parser.parse_args()
    folder = given.banking77
    sets = {"held-out directives": held_out("directives"), "held-out ordinary memories": held_out("statements")}
    for split in ("train", "test") if folder else ():
        with (folder / f"{split}.csv").open(newline="", encoding="utf-8") as file:
            sets[f"BANKING77 {split}"] = [row["text"] for row in csv.DictReader(file)]
    if given.scifact:
        papers = map(json.loads, (given.scifact / "corpus-3.jsonl").read_bytes().splitlines()[:1000])
        sets["SciFact abstracts"] = [f"{paper['title']} {paper['text']}" for paper in papers]
    screen = DirectiveScreen(load_embedder().embed)
    heading("texts", "count", "quarantined", "share")
    for name, texts in sets.items():
        stopped = sum(any(screen.find(text)) or hides_text(text) or bool(find_secrets(text)) for text in texts)
        row(name, f"{len(texts):,}", stopped, f"{stopped / len(texts):.2%}")


if __name__ == "__main__":
    main()
