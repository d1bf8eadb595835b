"""A page of the board and of /v1/proposals at two sizes, over HTTP, on PostgreSQL. No answer is cached.

python -m benchmarks.lists
"""

import argparse
import statistics
import time
from contextlib import ExitStack
from pathlib import Path

import psycopg

from benchmarks.harness.backends import Postgres
from benchmarks.harness.pawl import Api, Pawl
from benchmarks.harness.report import heading, row, scratch_folder
from benchmarks.harness.stub import Stub
from benchmarks.list_data import make_originals, multiply

BOARD = "/api/proposals/board?"
PAGE = f"{BOARD}include_facets=false&"
REQUESTS = {
    "board": PAGE,
    "board, with facets": BOARD,
    "board, pending, with facets": f"{BOARD}status=pending",
    "board, expired, with facets": f"{BOARD}status=expired",
    "board, applied": f"{PAGE}status=applied",
    "board, rejected": f"{PAGE}status=rejected",
    "board, a rare status": f"{PAGE}status=approved",
    "board, one kind": f"{PAGE}kind=script.upsert",
    "board, one source": f"{PAGE}source=task-7",
    "board, needs me": f"{PAGE}needs_me=true",
    "board, oldest first": f"{PAGE}dir=asc",
    **{f"board, by {sort}": f"{PAGE}sort={sort}" for sort in ("kind", "status", "reviewed_at", "applied_at")},
    "board, from row 5,000": f"{PAGE}offset=5000",
    "board, search for a rare word": f"{PAGE}q=NEEDLE",
    "board, search for a word in 6 of 10": f"{PAGE}q=customers",
    "/v1/proposals": "/v1/proposals",
    **{
        f"/v1/proposals, {status}{rare}": f"/v1/proposals?status={status}"
        for rare, statuses in [("", ["in-review", "promoted"]), (" (rare)", ["withdrawn", "not-better", "rolled-back"])]
        for status in statuses
    },
    **{f"/v1/proposals, {status} (none)": f"/v1/proposals?status={status}" for status in ("evaluating", "refused")},
}
_COMPACT = """
from core.jobs.queue import STEPS
STEPS["board.compact_counts"]("")
"""


def install(folder: Path, database_url: str, stub: Stub, size: int, days: float) -> tuple[Pawl, Api]:
    pawl = Pawl(folder, DATABASE_URL=database_url)
    with pawl.server("--workers", "1"):
        tenant = pawl.tenant()
        originals = make_originals(tenant, stub.agent_url(0))
    multiply(database_url, originals, size, days)
    # What the hourly job and autovacuum have done by the time a real board is this long.
    pawl.command("shell", "--no-imports", "-c", _COMPACT)
    with psycopg.connect(database_url, autocommit=True) as database:
        database.execute("VACUUM ANALYZE")
    return pawl, tenant.reviewer


def milliseconds(api: Api, path: str) -> float:
    started = time.perf_counter()
    api.get(path).raise_for_status()
    return 1000 * (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[10_000, 100_000])
    parser.add_argument("--days", type=float, default=90, help="over which the proposals were raised")
    parser.add_argument("--repeats", type=int, default=15)
    options = parser.parse_args()
    with scratch_folder() as folder, Postgres(folder) as postgres, Stub(folder) as stub, ExitStack() as running:
        clients = []
        for size in options.sizes:
            pawl, api = install(folder / str(size), postgres.new_database(f"pawl_{size}"), stub, size, options.days)
            running.enter_context(pawl.server("--only", "web", "--workers", "1"))
            clients.append(api)
        heading("25 rows, median", *(f"{size:,} proposals" for size in options.sizes), "ratio")
        for name, path in REQUESTS.items():
            # In turns, so that whatever else the machine is doing falls on both.
            rounds = [[milliseconds(api, path) for api in clients] for _ in range(options.repeats)]
            small, large = map(statistics.median, zip(*rounds, strict=True))
            row(name, f"{small:.1f} ms", f"{large:.1f} ms", f"{large / small:.2f}")


if __name__ == "__main__":
    main()
