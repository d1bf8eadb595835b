"""What the Python client adds to an agent's request, and how soon a rollback reaches it."""

import random
import time
import timeit
from collections.abc import Callable

from pawl_client import Pawl as Client

from benchmarks.harness.pawl import Pawl, Tenant
from benchmarks.harness.report import heading, row, scratch_folder

ROLLBACKS = 12
TENANT = {"kind": "tenant"}


def publish_two_live_versions(tenant: Tenant) -> None:
    for version in ("1.0.0", "2.0.0"):
        agent = {"id": "bot", "version": version, "name": "Bot", "instructions": "Answer {{ question }} briefly."}
        tenant.admin.call("POST", "/v1/agents", agent)
    policy = {"id": "open", "version": "1.0.0", "agentId": "bot", "scope": TENANT}
    tenant.admin.call("POST", "/v1/gate-policies", {**policy, "spec": {"waive": ["verdict", "approval"]}})
    tenant.admin.call("POST", "/v1/agents/bot/promotions", {"version": "2.0.0", "scope": TENANT})


def seconds_to_arrive(tenant: Tenant, client: Client) -> float:
    target = "1.0.0" if client.live("bot").version == "2.0.0" else "2.0.0"
    tenant.reviewer.call("POST", "/v1/agents/bot/live/rollback", {"scope": TENANT, "toVersion": target})
    started = time.perf_counter()
    while client.live("bot").version != target:
        time.sleep(0.005)
    return time.perf_counter() - started


def microseconds(call: Callable[[], object], number: int) -> str:
    return f"{timeit.timeit(call, number=number) / number * 1e6:.1f} µs"


def main() -> None:
    with scratch_folder() as folder, (pawl := Pawl(folder)).server():
        publish_two_live_versions(tenant := pawl.tenant())
        with Client(pawl.url, tenant.agent.token) as client:
            live, question = client.live("bot"), {"question": "Where is my card?"}
            heading("the client, with its defaults", "time")
            row("`live` from the cache, mean", microseconds(lambda: client.live("bot"), 100_000))
            row("`render`, mean", microseconds(lambda: live.render(question), 10_000))
            row("`record_run` until it returns, mean", microseconds(lambda: client.record_run("bot", question, 1), 500))
            client.flush()
            waits, pauses = [], random.Random(0)
            for _ in range(ROLLBACKS):
                time.sleep(pauses.uniform(0, 2))
                waits.append(seconds_to_arrive(tenant, client))
            row(f"A rollback reaches it, slowest of {ROLLBACKS}", f"{max(waits):.2f} s")


if __name__ == "__main__":
    main()
