"""Restart to the first live lookup, and the idle memory of all processes, beside Phoenix. Both are on SQLite.

python -m benchmarks.footprint --phoenix ENVIRONMENT
"""

import argparse
import statistics
import time
from pathlib import Path

from benchmarks.harness.agents import Comparison, http_runner, publish
from benchmarks.harness.isolation import isolate
from benchmarks.harness.pawl import Api, Pawl
from benchmarks.harness.peers import Phoenix
from benchmarks.harness.processes import Process
from benchmarks.harness.report import heading, row, scratch_folder
from benchmarks.harness.stub import Stub, template

RESTARTS = 3
# Long enough for each periodic job to have had its first turn.
IDLE_SECONDS = 12


def restart_seconds(server: Process, api: Api, path: str) -> float:
    """The median, from starting the program on existing data."""
    times = []
    for _ in range(RESTARTS):
        server.stop()
        started = time.perf_counter()
        server.start()
        api.call("GET", path)
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def idle_memory(server: Process) -> list[str]:
    time.sleep(IDLE_SECONDS)
    return [f"{server.pss_mib():.0f} MiB", str(len(server.family()))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phoenix", type=Path, help="the environment that has Phoenix; without it, Pawl alone")
    installed = parser.parse_args().phoenix
    if installed:
        isolate()
    heading("server", "restart to first answer", "idle PSS", "processes")
    with scratch_folder() as folder:
        pawl = Pawl(folder)
        with pawl.server() as server:
            tenant = pawl.tenant()
            publish(tenant.admin, "support", "1.0.0", template(50))
            seconds = restart_seconds(server, tenant.agent, "/v1/agents/support/live")
            row("Pawl", f"{seconds:.1f} s", *idle_memory(server))
            with Stub(folder) as stub:
                Comparison(tenant, http_runner(stub.agent_url(0)), 1000).seconds_to_verdict()
            row("Pawl, after comparing 1,000 cases", "", *idle_memory(server))
        if installed:
            with Phoenix(installed, folder) as phoenix:
                path = phoenix.make_live("support", phoenix.publish("support", template(50)))
                row(phoenix.name, f"{restart_seconds(phoenix, phoenix.api, path):.1f} s", *idle_memory(phoenix))


if __name__ == "__main__":
    main()
