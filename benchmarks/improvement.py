"""What improvement passes find on BANKING77, and how often they propose a change that does nothing.

python -m benchmarks.improvement [--banking77 FOLDER] [--seeds 5] [--grid] [--null-passes 500] [--model-url URL]
"""

import argparse
import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import msgspec

from benchmarks import live_model
from benchmarks.banking77 import AGENT, SUITE, publish
from benchmarks.harness.agents import TENANT_SCOPE, http_runner
from benchmarks.harness.pawl import Api, Pawl
from benchmarks.harness.processes import wait_for
from benchmarks.harness.report import scratch_folder
from benchmarks.verdicts import scored, show
from evaluations.scoring.evidence import Evidence
from evaluations.scoring.inputs import Options
from evaluations.scoring.sampling import input_position
from examples.ticket_router.router import Router, read_labelled
from examples.ticket_router.server import serving
from examples.ticket_router.settings import BLOCK_ID, Settings, schema
from proposals.passes.search import race
from proposals.passes.search.holdout import HOLD_OUT_SHARE, confidence_for
from proposals.passes.search.space import TunableBlock, tunable_keys
from proposals.passes.search.steps import Enter, Entrant, Measure

BLOCK = TunableBlock(BLOCK_ID, Settings().values(), schema(), tunable_keys(schema()))
CANDIDATES = 30
GRID = (("words", "word-pairs", "characters"), (1, 3, 7, 15, 30), (0, 0.25, 0.5, 1, 2), (0, 2, 4, 8), (0, 0.2))


def finished_pass(admin: Api, **asked: Any) -> Any:
    path = (
        f"/v1/improvement-passes/{admin.call('POST', '/v1/proposals/improve', {'scope': TENANT_SCOPE, **asked})['id']}"
    )
    wait_for(lambda: admin.call("GET", path)["status"] != "running", 3600, every=1)
    return admin.call("GET", path)


def passes_on_a_server(router: Router, rows: Sequence[tuple[str, str]], count: int) -> Iterator[Any]:
    """Each finished pass, through `pawl serve` and its worker. An agent's nth pass has the seed n."""
    with scratch_folder() as folder, (pawl := Pawl(folder)).server(), serving(router) as runner:
        tenant = pawl.tenant()
        publish(tenant, runner.url)
        cases = [{"input": ticket, "expected": queue} for ticket, queue in rows]
        tenant.admin.call("POST", f"/v1/eval-suites/{SUITE}/versions/from-cases", {"cases": cases})
        for _ in range(count):
            # Saving the runner drops the stored replays, so that each pass pays for all of its calls.
            tenant.admin.call("PUT", f"/v1/agents/{AGENT}/runner", http_runner(runner.url, 8))
            yield finished_pass(tenant.admin, agentId=AGENT, suiteId=SUITE)


def prompt_pass(base_url: str, model: str) -> Iterator[Sequence[str]]:
    yield ["role", "cases", "score", "template", "note"]
    with scratch_folder() as folder, (pawl := Pawl(folder)).server():
        admin = pawl.tenant().admin
        live_model.set_up(admin, base_url, model)
        drafter = {"providerId": "local", "model": model}
        found = finished_pass(admin, agentId="quiz", suiteId="capitals", tiers=["prompt"], model=drafter, candidates=5)
    for entry in found["comparisons"]:
        note = entry.get("failed") or " ".join(refusal["message"] for refusal in entry.get("refused", []))
        score = f"{entry['score']:.0%}" if "score" in entry else ""
        yield [entry["role"], entry["cases"], score, repr(entry.get("changed", {}).get("template", "")[:100]), note]
    print(f"\n{found['calls']} calls. {found['outcome']}")


def random_settings(rng: random.Random) -> Settings:
    features: Any = rng.choice(GRID[0])
    return Settings(features, rng.randint(1, 30), rng.uniform(0, 2), rng.uniform(0, 8), rng.uniform(0, 0.6))


def banking77(folder: Path, seeds: int, with_grid: bool) -> Iterator[Sequence[str]]:
    yield ["search", "outcome", "calls", "hold-out accuracy", "random search, same calls"]
    router, rows = Router.from_file(folder / "train.csv"), read_labelled(folder / "test.csv")
    hold_out = [row for row in rows if input_position(row[0]) < HOLD_OUT_SHARE]
    search = [row for row in rows if input_position(row[0]) >= HOLD_OUT_SHARE]
    proof_calls = 2 * len(hold_out)

    def tuned(candidates: Sequence[Settings]) -> str:
        return f"{router.accuracy(hold_out, max(candidates, key=lambda each: router.accuracy(search, each))):.2%}"

    yield ["the starting settings", "", "", tuned([Settings()]), ""]
    for seed, found in enumerate(passes_on_a_server(router, rows, seeds)):
        best = msgspec.convert(BLOCK.values | found["comparisons"][-1]["changed"], Settings)
        accuracy = router.accuracy(hold_out, best)
        assert abs(found["outcome"]["holdOut"]["candidate"] - accuracy) < 1e-9, "Pawl and the agent disagree"
        rng = random.Random(seed)
        drawn = [random_settings(rng) for _ in range(round((found["calls"] - proof_calls) / len(search)))]
        yield [f"pass, seed {seed}", found["outcome"]["kind"], f"{found['calls']:,}", f"{accuracy:.2%}", tuned(drawn)]
    if with_grid:
        grid = [Settings(*point) for point in itertools.product(*GRID)]  # type: ignore[arg-type]
        yield [f"grid of {len(grid)}, chosen on the search half", "", f"{len(grid) * len(search):,}", tuned(grid), ""]
        hindsight = max(router.accuracy(hold_out, point) for point in grid)
        yield ["the same grid, chosen on the hold-out itself", "", "", f"{hindsight:.2%}", ""]


def null_pass_proposes(rng: random.Random, cases: int, use: int, chances: Callable[[int], float]) -> bool:
    """The product's search and verdict, on an agent whose chance on each case no setting moves."""

    def replay(case: int) -> int:
        return int(rng.random() < chances(case))

    search = race.Race(blocks=[BLOCK], cases=cases // 2, max_candidates=CANDIDATES, seed=rng.randrange(10**6))
    entrants = [Entrant(BLOCK_ID, BLOCK.values)]
    while isinstance(step := search.next_step(entrants), Enter | Measure):
        if isinstance(step, Enter):
            entrants.append(Entrant(step.block_id, step.content))
        else:
            scores = entrants[step.entrant].scores
            scores.update({case: replay(case) for case in step.cases if case not in scores})
    if race.best(entrants, "better") is None:
        return False
    pairs = ((replay(case), replay(case)) for case in range(cases // 2, cases))
    proof = [scored(1, (current, current, candidate), 1) for current, candidate in pairs]
    return Evidence(proof, Options(confidence=confidence_for(use))).objection() is None


def nothing_to_find(passes: int) -> Iterator[Sequence[str]]:
    yield ["agent", "cases", "a first pass proposes", "any of five passes on one hold-out does"]
    rng = random.Random(0)
    agents: list[tuple[str, int, Callable[[int], float]]] = [
        ("30% of cases flaky", 400, lambda case: 0.5 if case % 10 < 3 else float(case % 10 > 4)),
        ("every case a coin toss", 100, lambda case: 0.5),
    ]
    for name, cases, chances in agents:
        first = [null_pass_proposes(rng, cases, 1, chances) for _ in range(passes)]
        series = [
            proposed or any(null_pass_proposes(rng, cases, use, chances) for use in range(2, 6))
            for proposed in first[: max(1, passes // 4)]
        ]
        yield [name, f"{cases:,}", f"{fmean(first):.1%} of {passes:,}", f"{fmean(series):.1%} of {len(series):,}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--banking77", type=Path, help="the folder with train.csv and test.csv")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--grid", action="store_true", help="also score a full grid, which takes minutes")
    parser.add_argument("--null-passes", type=int, default=40)
    parser.add_argument("--model-url", help="run a prompt pass on this OpenAI-compatible server on loopback")
    parser.add_argument("--model", default="SmolLM2-135M-Instruct")
    arguments = parser.parse_args()
    if arguments.model_url:
        show("A prompt pass", prompt_pass(arguments.model_url, arguments.model))
    if arguments.banking77:
        show("Tuning the ticket router", banking77(arguments.banking77, arguments.seeds, arguments.grid))
    if arguments.null_passes:
        show("Settings that do nothing", nothing_to_find(arguments.null_passes))


if __name__ == "__main__":
    main()
