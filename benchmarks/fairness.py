"""A small tenant's comparison beside each kind of large work of another tenant, under one `pawl serve`.

python -m benchmarks.fairness [--sqlite]
"""

import argparse
import json
from collections.abc import Callable
from contextlib import ExitStack
from uuid import uuid4

from benchmarks.harness.agents import Comparison, http_runner, publish
from benchmarks.harness.backends import Postgres, Redis
from benchmarks.harness.pawl import Pawl, Tenant
from benchmarks.harness.processes import wait_for
from benchmarks.harness.report import heading, row, scratch_folder
from benchmarks.harness.stub import Stub

SMALL_CASES, LARGE_CASES = 50, 30_000
MEMORIES, SLOW_MEMORIES, SLOW_MS = 5_000, 100, 20_000


class Neighbours:
    def __init__(self, pawl: Pawl, stub: Stub) -> None:
        self._pawl, self._stub = pawl, stub
        self._large, self._small = pawl.tenant("large"), pawl.tenant("small")

    def small_run(self) -> float:
        return Comparison(self._small, http_runner(self._stub.agent_url(200)), SMALL_CASES).seconds_to_verdict()

    def beside_comparison(self, delay_ms: int, concurrency: int) -> float:
        other = Comparison(self._large, http_runner(self._stub.agent_url(delay_ms), concurrency), LARGE_CASES)
        run_id = other.start()
        wait_for(lambda: other.read()["evaluation"]["progress"]["done"])
        seconds = self.small_run()
        # Refused if the large run has ended, in which case it was not in the way all the time.
        self._large.agent.call("POST", f"/v1/eval-runs/{run_id}/cancel")
        return seconds

    def beside_memories(self, count: int, agent_delay_ms: int | None = None) -> float:
        """Each memory is screened and evaluated by jobs of its own."""
        namespace = _namespace(self._large, None if agent_delay_ms is None else self._stub.agent_url(agent_delay_ms))
        file = self._pawl.folder / "memories.json"
        file.write_text(
            json.dumps([{"id": n, "memory": f"Order {n} was sent to depot {n % 97}."} for n in range(count)])
        )
        self._pawl.command("import_memories", self._large.slug, namespace, str(file))
        wait_for(lambda: self._large.agent.call("GET", f"/v1/evaluations?namespaceId={namespace}&limit=10")["hasMore"])
        seconds = self.small_run()
        states = self._large.agent.call("GET", "/v1/overview")["candidates"]
        if states["screening"] + states["evaluating"] < count // 4:
            raise RuntimeError(f"Most of the backlog was gone before the measurement ended: {states}")
        return seconds


def _namespace(tenant: Tenant, agent_url: str | None) -> str:
    name = f"agent-{uuid4().hex[:8]}"
    settings = {"name": name, "autoAdvance": True, "agentIds": [name] if agent_url else []}
    if agent_url:
        publish(tenant.admin, name, "1.0.0", "Skill 100. Answer question 1")
        tenant.admin.call("PUT", f"/v1/agents/{name}/runner", http_runner(agent_url))
    namespace = str(tenant.admin.call("POST", "/v1/namespaces", settings)["id"])
    if agent_url:
        scenario = {"name": "Answers", "query": "Where is my order?", "checks": [{"kind": "contains", "value": "7"}]}
        tenant.admin.call("POST", f"/v1/namespaces/{namespace}/scenarios", scenario)
    return namespace


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sqlite", action="store_true", help="the default set-up, in place of PostgreSQL and Redis")
    on_sqlite = parser.parse_args().sqlite
    cases = f"{LARGE_CASES:,} cases"
    loads: dict[str, Callable[[Neighbours], float]] = {
        "nothing": Neighbours.small_run,
        f"{cases} at 200 ms": lambda site: site.beside_comparison(200, 32),
        f"{cases} with an instant agent": lambda site: site.beside_comparison(0, 32),
        f"{cases} at 200 ms and concurrency 1,024": lambda site: site.beside_comparison(200, 1024),
        f"{SLOW_MEMORIES} memories, agent at {SLOW_MS:,} ms": lambda site: site.beside_memories(SLOW_MEMORIES, SLOW_MS),
        f"{MEMORIES:,} imported memories": lambda site: site.beside_memories(MEMORIES),
    }
    heading(f"{SMALL_CASES} cases at 200 ms, beside another tenant's", "request to verdict")
    for name, measure in loads.items():
        # An installation for each, since a backlog outlasts its measurement.
        with ExitStack() as running:
            folder, settings = running.enter_context(scratch_folder()), {}
            if not on_sqlite:
                postgres, redis = running.enter_context(Postgres(folder)), running.enter_context(Redis(folder))
                settings = {"DATABASE_URL": postgres.new_database("pawl"), "REDIS_URL": redis.url}
            pawl = Pawl(folder, **settings)
            running.enter_context(pawl.server())
            site = Neighbours(pawl, running.enter_context(Stub(folder)))
            site.small_run()
            row(name, f"{measure(site):.1f} s")


if __name__ == "__main__":
    main()
