"""Times every route with its filters, every console page, the admin's lists and every command, at two sizes.

Requests are made in the server's process, through all of its middleware, and rolled back. What reads the whole audit
trail or the whole database takes minutes at the larger size, and is timed with --bulk, in place of the rest.

python -m benchmarks.wide --keep FOLDER
"""

import argparse
import json
import shutil
import subprocess
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.harness.backends import Postgres
from benchmarks.harness.pawl import PAWL, Pawl
from benchmarks.harness.report import heading, row, scratch_folder
from benchmarks.wide.jobs import BULK, grows_with

Costs = dict[str, list[Any]]


def empty_database(server_url: str, name: str) -> str:
    with psycopg.connect(f"{server_url}/postgres", autocommit=True) as admin:
        admin.execute(f"DROP DATABASE IF EXISTS {name}")
        admin.execute(f"CREATE DATABASE {name}")
    return f"{server_url}/{name}"


def measure(folder: Path, server_url: str, size: int, options: argparse.Namespace) -> Costs:
    name = f"pawl_wide_{size}"
    if is_new := not (folder / "data" / "seeded.json").exists():
        shutil.rmtree(folder, ignore_errors=True)
    url = server_url and (empty_database(server_url, name) if is_new else f"{server_url}/{name}")
    pawl = Pawl(folder, DATABASE_URL=url, PAWL_ALLOWED_HOSTS="testserver", PAWL_METRICS_TOKEN="for-the-benchmark-only")

    def run(call: str) -> str:
        command = [*PAWL, "shell", "--no-imports", "-c", f"from benchmarks.wide import installation as i; i.{call}"]
        return subprocess.run(command, env=pawl.environment, stdout=subprocess.PIPE, text=True, check=True).stdout

    if is_new:
        run(f"seed({size})")
    only, skip = (options.only or BULK, "$^") if options.bulk else (options.only, BULK)
    spare = empty_database(server_url, "pawl_wide_restored") if server_url and options.bulk else ""
    printed = run(f"measure({only!r}, {skip!r}, {spare!r})")
    (folder / "costs.jsonl").write_text(printed)
    return dict(map(json.loads, printed.splitlines()))


def report(database: str, sizes: list[int], costs: list[Costs], shown: int) -> None:
    small, large = costs[0], costs[-1]

    def table(title: str, names: list[str]) -> None:
        print()
        heading(f"{database}: {title}", *(f"{size:,}" for size in sizes), "time grows", "database work grows")
        for name in sorted(names, key=lambda name: -large[name][1])[:shown]:
            cells = (
                f"{ms:,.0f} ms" + (f", {mib:.0f} MiB" if mib else "") for _, ms, _, mib in (c[name] for c in costs)
            )
            work = f"{large[name][2] / small[name][2]:.1f}x" if small[name][2] else ""
            row(f"`{name}`", *cells, f"{large[name][1] / small[name][1]:.1f}x", work)

    def outgrows_its_job(name: str) -> bool:
        job = sizes[-1] / sizes[0] if grows_with(name) else 1
        return bool(large[name][1] > 2 * job * small[name][1] + 10)

    requests = [name for name in large if not name.startswith("pawl ")]
    growing = list(filter(outgrows_its_job, large))
    table("commands", [name for name in large if name not in requests])
    table("slowest requests", requests)
    table("growing over twice as fast as their job", growing)
    print()
    heading(f"{database}: what the job grows with", "timings", "the slowest", "its time")
    for job, names in groupby(sorted(large, key=lambda name: (grows_with(name), -large[name][1])), grows_with):
        slowest, *others = names
        row(job or "nothing", 1 + len(others), f"`{slowest}`", f"{large[slowest][1]:,.0f} ms")
    quick = sum(large[name][1] <= 100 for name in requests)
    refused = [name for name in requests if 400 <= large[name][0] < 500]
    print(f"\n{database}: {quick} of {len(requests)} requests take at most 100 ms; {len(growing)} outgrow their job.")
    print(f"Timed only up to a refusal: {', '.join(refused) or 'none'}.")
    if failed := [name for name in large if any(each[name][0] == 500 for each in costs)]:
        raise SystemExit(f"These failed: {', '.join(failed)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000], help="proposals, and memories")
    parser.add_argument("--databases", nargs="+", choices=["sqlite", "postgresql"], default=["sqlite", "postgresql"])
    parser.add_argument("--keep", type=Path, help="a folder that keeps the seeded tenants, and every figure")
    parser.add_argument("--postgres", help="a superuser's URL, without a database; default: a private server")
    parser.add_argument("--only", default="", help="a regular expression for the names to time")
    parser.add_argument("--bulk", action="store_true")
    parser.add_argument("--shown", type=int, default=20, help="rows in each table")
    options = parser.parse_args()
    with ExitStack() as running:
        scratch = running.enter_context(scratch_folder())
        for database in options.databases:
            folder, server_url = options.keep or scratch, options.postgres if database == "postgresql" else ""
            if server_url is None:
                folder, server_url = scratch, running.enter_context(Postgres(scratch)).new_database("wide")
                server_url = server_url.rpartition("/")[0]
            folder.mkdir(parents=True, exist_ok=True)
            costs = [measure(folder / f"{database}-{size}", server_url, size, options) for size in options.sizes]
            report(database, options.sizes, costs, options.shown)


if __name__ == "__main__":
    main()
