"""The live lookup beside Phoenix's prompt by tag: 100 agents of 10 versions, wrk -t1 -c16, one PostgreSQL.

python -m benchmarks.live_lookup --phoenix ENVIRONMENT
"""

import argparse
import json
import subprocess
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness.agents import publish
from benchmarks.harness.backends import Postgres
from benchmarks.harness.isolation import isolate
from benchmarks.harness.pawl import Api, Pawl
from benchmarks.harness.peers import Phoenix
from benchmarks.harness.processes import program
from benchmarks.harness.report import heading, row, scratch_folder

AGENTS = [f"agent-{number}" for number in range(100)]
VERSIONS = 10
ROUNDS = 3
PROMPT = "You answer a bank's customers. Be brief, quote the policy, and never guess a balance. " * 10

SCRIPT = """
local paths, requests, turn = {%s}, {}, 0
function init() for i, path in ipairs(paths) do requests[i] = wrk.format("GET", path) end end
function request()
  turn = turn + 1
  if not %s then return requests[turn %% #paths + 1] end
  return wrk.format("GET", paths[turn %% #paths + 1] .. "?segment=plan:free&segment=user:" .. os.time() .. turn)
end
function done(summary, latency)
  local e = summary.errors
  print(string.format("[%%f, %%f, %%f, %%d]", summary.requests / summary.duration * 1e6, latency:percentile(50) / 1e3,
    latency:percentile(99) / 1e3, e.connect + e.read + e.write + e.status + e.timeout))
end
"""


class Load(NamedTuple):
    per_second: float
    median_ms: float
    p99_ms: float
    errors: int


def measure(api: Api, paths: list[str], folder: Path, seconds: int, *, new_segments: bool = False) -> Load:
    """The middle round by rate, after one to warm up."""
    if not all(PROMPT in api.get(path).text for path in paths):
        raise RuntimeError("A lookup did not return the prompt.")
    script = folder / "paths.lua"
    script.write_text(SCRIPT % (", ".join(map(json.dumps, paths)), json.dumps(new_segments)))
    token = ["-H", f"Authorization: Bearer {api.token}"] if api.token else []

    def load(seconds: int) -> Load:
        command = [program("wrk"), "-t1", "-c16", f"-d{seconds}s", "-s", str(script), *token, str(api.base_url)]
        return Load(*json.loads(subprocess.check_output(command).splitlines()[-1]))

    load(2)
    rounds = sorted(load(seconds) for _ in range(ROUNDS))
    return rounds[ROUNDS // 2]._replace(errors=sum(each.errors for each in rounds))


def measure_pawl(folder: Path, database_url: str, seconds: int) -> dict[str, Load]:
    pawl = Pawl(folder, DATABASE_URL=database_url)
    with pawl.server():
        tenant = pawl.tenant()
        for name in AGENTS:
            for version in range(VERSIONS):
                publish(tenant.admin, name, f"1.{version}.0", f"{PROMPT}{name}, edition {version}.")
        paths = [f"/v1/agents/{name}/live" for name in AGENTS]
        return {
            "Pawl, with a token": measure(tenant.agent, paths, folder, seconds),
            "Pawl, each for a new segment": measure(tenant.agent, paths, folder, seconds, new_segments=True),
        }


def measure_phoenix(phoenix: Phoenix, folder: Path, seconds: int) -> Load:
    with phoenix:
        paths = []
        for name in AGENTS:
            ids = [phoenix.publish(name, f"{PROMPT}{name}, edition {version}.") for version in range(VERSIONS)]
            paths.append(phoenix.make_live(name, ids[0]))
        return measure(phoenix.api, paths, folder, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phoenix", type=Path, help="the environment that has Phoenix; without it, Pawl alone")
    parser.add_argument("--seconds", type=int, default=8, help=f"of each of the {ROUNDS} rounds")
    options = parser.parse_args()
    if options.phoenix:
        isolate()
    with scratch_folder() as folder, Postgres(folder) as postgres:
        loads = measure_pawl(folder, postgres.new_database("pawl"), options.seconds)
        if options.phoenix:
            phoenix = Phoenix(options.phoenix, folder, postgres.new_database("phoenix"))
            loads[f"{phoenix.name}, no sign-in"] = measure_phoenix(phoenix, folder, options.seconds)
    last = list(loads.values())[-1]
    heading("server", "lookups/s", "ratio", "median", "p99", "errors")
    for name, load in loads.items():
        ratio = f"{load.per_second / last.per_second:.1f}x"
        row(name, f"{load.per_second:,.0f}", ratio, f"{load.median_ms:.1f} ms", f"{load.p99_ms:.1f} ms", load.errors)


if __name__ == "__main__":
    main()
