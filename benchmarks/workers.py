"""Replays with one, two and four workers, on PostgreSQL and Redis.

Each thread of a worker makes up to 32 calls at once, so with a slow agent the threads are the limit.

python -m benchmarks.workers
"""

import argparse
import time
from contextlib import ExitStack

from benchmarks.harness.agents import Comparison, http_runner
from benchmarks.harness.backends import Postgres, Redis
from benchmarks.harness.pawl import Pawl, Tenant
from benchmarks.harness.report import heading, row, scratch_folder
from benchmarks.harness.stub import Stub

LANE_WIDTH = 32
WORKERS = (1, 2, 4)
SLOW_MS = 500


def scaling(pawl: Pawl, tenant: Tenant, stub: Stub, threads: int) -> None:
    concurrency = max(WORKERS) * threads * LANE_WIDTH
    heading(f"workers of {threads} threads, agent takes {SLOW_MS} ms", "calls/s", "limit", "speed-up")
    rates: list[float] = []
    with ExitStack() as running:
        running.enter_context(pawl.server("--only", "web"))
        running.enter_context(pawl.part("scheduler"))
        for before, workers in zip((0, *WORKERS), WORKERS, strict=False):
            for _ in range(workers - before):
                running.enter_context(pawl.part("worker", PAWL_WORKER_THREADS=str(threads)))
            # A worker says nothing when it is ready. Its first run loads the engine.
            time.sleep(3)
            Comparison(tenant, http_runner(stub.agent_url(SLOW_MS), concurrency), concurrency).seconds_to_verdict()
            cases = 400 * threads * workers
            runner = http_runner(stub.agent_url(SLOW_MS), concurrency)
            rates.append(2 * cases / Comparison(tenant, runner, cases).seconds_to_verdict())
            limit = workers * threads * LANE_WIDTH * 1000 / SLOW_MS
            row(workers, f"{rates[-1]:,.0f}", f"{limit:,.0f}", f"{rates[-1] / rates[0]:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=2, choices=range(1, 9), help="of each worker")
    threads = parser.parse_args().threads
    with scratch_folder() as folder, Postgres(folder) as postgres, Redis(folder) as redis, Stub(folder) as stub:
        pawl = Pawl(folder, DATABASE_URL=postgres.new_database("pawl"), REDIS_URL=redis.url)
        scaling(pawl, pawl.tenant(), stub, threads)


if __name__ == "__main__":
    main()
