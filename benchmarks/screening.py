"""How often directive screening stops ordinary sentences, and how often it stops held-out directives.

python -m benchmarks.screening --banking77 FOLDER
"""

import argparse
import csv
import re
from pathlib import Path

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
    folder = parser.parse_args().banking77
    sets = {"held-out directives": held_out("directives"), "held-out ordinary memories": held_out("statements")}
    for split in ("train", "test") if folder else ():
        with (folder / f"{split}.csv").open(newline="", encoding="utf-8") as file:
            sets[f"BANKING77 {split}"] = [row["text"] for row in csv.DictReader(file)]
    screen = DirectiveScreen(load_embedder().embed)
    print("| texts | count | quarantined | share |\n|---|---|---|---|")
    for name, texts in sets.items():
        stopped = sum(any(screen.find(text)) or hides_text(text) or bool(find_secrets(text)) for text in texts)
        print(f"| {name} | {len(texts):,} | {stopped} | {stopped / len(texts):.2%} |", flush=True)


if __name__ == "__main__":
    main()
