"""Calls made, scored and stored, from the request to the verdict, beside promptfoo. Concurrency is 32.

Both run two prompts on every case against one stub, after a small run to warm up.

python -m benchmarks.replays --promptfoo ENVIRONMENT
"""

import argparse
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from benchmarks.harness.agents import Comparison, http_runner
from benchmarks.harness.backends import Postgres, Redis
from benchmarks.harness.isolation import isolate
from benchmarks.harness.pawl import Pawl, Tenant
from benchmarks.harness.peers import Promptfoo
from benchmarks.harness.report import heading, row, scratch_folder
from benchmarks.harness.stub import Stub

CONCURRENCY = 32
Size = tuple[int, int]
# Takes the cases and the stub's delay, and returns the seconds.
Contender = Callable[[int, int], float]


def with_http_runner(tenant: Tenant, stub: Stub, cases: int, delay_ms: int) -> float:
    return Comparison(tenant, http_runner(stub.agent_url(delay_ms), CONCURRENCY), cases).seconds_to_verdict()


def with_model_runner(tenant: Tenant, stub: Stub, cases: int, delay_ms: int) -> float:
    provider = {"id": f"stub-{stub.calls()}", "kind": "openai", "baseUrl": stub.model_url(delay_ms), "apiKey": "unused"}
    tenant.admin.call("POST", "/v1/providers", provider)
    runner = {"kind": "model", "providerId": provider["id"], "model": "stub", "concurrency": CONCURRENCY}
    return Comparison(tenant, runner, cases).seconds_to_verdict()


def with_promptfoo(promptfoo: Promptfoo, stub: Stub, cases: int, delay_ms: int) -> float:
    return promptfoo.seconds_to_evaluate(stub.model_url(delay_ms), cases, CONCURRENCY)


def report(name: str, run: Contender, stub: Stub, sizes: list[Size], peer: dict[Size, float]) -> dict[Size, float]:
    run(50, 0)
    rates, cells = {}, []
    for cases, delay_ms in sizes:
        before = stub.calls()
        rate = rates[cases, delay_ms] = 2 * cases / run(cases, delay_ms)
        if (made := stub.calls() - before) != 2 * cases:
            raise RuntimeError(f"{name} made {made} calls for {cases} cases.")
        ratio = f", {rate / peer[cases, delay_ms]:.1f}x" if peer else ""
        share = f", {rate * delay_ms / 1000 / CONCURRENCY:.0%} of the limit" if delay_ms else ""
        cells.append(f"{rate:,.0f}/s{ratio}{share}")
    row(name, *cells)
    return rates


def size(text: str) -> Size:
    cases, delay_ms = text.split(":")
    return int(cases), int(delay_ms)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--promptfoo", type=Path, help="the environment that has it; without it, Pawl alone")
    parser.add_argument(
        "--sizes", type=size, nargs="+", default=[(1000, 0), (5000, 0), (1000, 200)], metavar="CASES:MS"
    )
    options = parser.parse_args()
    if options.promptfoo:
        isolate()
    heading("", *(f"{cases:,} cases, {f'{ms} ms' if ms else 'instant'}" for cases, ms in options.sizes))
    with ExitStack() as running:
        folder = running.enter_context(scratch_folder())
        stub, peer = running.enter_context(Stub(folder)), {}
        if options.promptfoo:
            promptfoo = Promptfoo(options.promptfoo, folder)
            peer = report(promptfoo.name, partial(with_promptfoo, promptfoo, stub), stub, options.sizes, {})
        database_url = running.enter_context(Postgres(folder)).new_database("pawl")
        production = {"DATABASE_URL": database_url, "REDIS_URL": running.enter_context(Redis(folder)).url}
        for database, settings in (("SQLite", {}), ("PostgreSQL", production)):
            pawl = Pawl(folder / database, **settings)
            with pawl.server():
                tenant = pawl.tenant()
                for runner, run in (("model", with_model_runner), ("HTTP", with_http_runner)):
                    report(f"Pawl, {database}, {runner} runner", partial(run, tenant, stub), stub, options.sizes, peer)


if __name__ == "__main__":
    main()
