"""The time and peak memory of `pawl import_cases` at 10,000 and 100,000 cases.

python -m benchmarks.imports [--formats csv jsonl json yaml xlsx] [--database-url URL]
"""

import csv
import json
import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from uuid import uuid4

from benchmarks.harness.pawl import PAWL, Pawl
from benchmarks.harness.report import heading, row, scratch_folder

SIZES = 1, 10_000, 100_000
FORMATS = "csv", "jsonl", "json", "yaml", "xlsx"
HEADER = "input", "expected"


def rows(count: int) -> Iterator[tuple[str, str]]:
    for number in range(count):
        yield f"Order {number:07} was due on Monday, and tracking has not moved. Where is it?", f"queue-{number % 77}"


def write(path: Path, count: int) -> None:
    """A row at a time: a child's peak memory starts from its parent's."""
    if path.suffix == ".xlsx":
        from openpyxl import Workbook

        sheet = (workbook := Workbook(write_only=True)).create_sheet()
        sheet.append(HEADER)
        for cells in rows(count):
            sheet.append(cells)
        workbook.save(path)
        return
    objects = (json.dumps(dict(zip(HEADER, cells, strict=True))) for cells in rows(count))
    with path.open("w", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerow(HEADER)
            csv.writer(file).writerows(rows(count))
        elif path.suffix == ".json":
            file.writelines(("," if number else "[") + text for number, text in enumerate(objects))
            file.write("]")
        else:
            file.writelines(f"{'- ' if path.suffix == '.yaml' else ''}{text}\n" for text in objects)


def measure(pawl: Pawl, tenant: str, path: Path, count: int) -> tuple[float, float]:
    """Seconds and peak MiB of the whole command."""
    write(path, count)
    command = [*PAWL, "import_cases", tenant, f"cases-{uuid4().hex[:8]}", str(path)]
    started = time.perf_counter()
    with subprocess.Popen(command, env=pawl.environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as running:
        printed = running.stdout.read().decode() if running.stdout else ""
        usage = os.wait4(running.pid, 0)[2]
    if f"with {count:,} case" not in printed:
        raise RuntimeError(printed)
    return time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=FORMATS)
    parser.add_argument("--database-url", default="", help="default: SQLite")
    arguments = parser.parse_args()
    with scratch_folder() as folder:
        pawl, tenant = Pawl(folder, DATABASE_URL=arguments.database_url), f"imports-{uuid4().hex[:8]}"
        pawl.command("create_tenant", tenant)
        heading("Format", *(f"{size:,}" for size in SIZES), "100,000 / 10,000", "The same, less start-up")
        for name in arguments.formats:
            results = [measure(pawl, tenant, folder / f"cases.{name}", size) for size in SIZES]
            start_up, small, large = (seconds for seconds, _ in results)
            cells = (f"{seconds:.2f} s, {memory:.0f} MiB" for seconds, memory in results)
            row(name, *cells, f"{large / small:.1f}", f"{(large - start_up) / (small - start_up):.1f}")


if __name__ == "__main__":
    main()
