"""How often the verdict is wrong, and how soon `stopEarly` reaches it, on simulated agents and on BIG-Bench Hard.

python -m benchmarks.verdicts [--trials 2000] [--bbh path/to/scores.csv]
"""

import argparse
import csv
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.harness.report import heading, row
from evaluations.scoring.cases import ScoredCase, score_case
from evaluations.scoring.evidence import Evidence
from evaluations.scoring.inputs import Answer, Case, JudgedItem, Options, Trial
from evaluations.scoring.stopping import is_decided, next_look

SIZES = (10, 30, 100, 1000)
WRONG, RIGHT, UNJUDGED, OUTAGE, CRASH = range(5)


@dataclass(frozen=True)
class World:
    """An agent and a change to it. Of its cases 45% always pass, 30% pass half the time and 25% never do."""

    # The share of all cases that the change turns from never to always passing; negative for the reverse.
    gain: float = 0.0
    flaky: bool = True
    failures_oversampled: bool = False
    uneven_weights: bool = False
    # What the candidate gives in place of a wrong answer.
    hides_losses_as: int = WRONG

    def draw(self, rng: np.random.Generator, size: int, options: Options) -> list[ScoredCase]:
        pool = rng.random(size * (8 if self.failures_oversampled else 1))
        chance = np.select([pool < 0.25, (pool < 0.55) & self.flaky], [0.0, 0.5], 1.0)
        recorded = rng.random(len(pool)) < chance
        if self.failures_oversampled:
            # Someone files every failure they see, and one success in four.
            kept = np.flatnonzero(~recorded | (rng.random(len(pool)) < 0.25))[:size]
            pool, chance, recorded = pool[kept], chance[kept], recorded[kept]
        changed = np.select([pool < self.gain, pool > 1 + self.gain], [1.0, 0.0], chance)
        current, candidate = (rng.random((options.repetitions, len(pool))) < p for p in (chance, changed))
        weights = rng.choice([1, 1, 1, 3, 10] if self.uneven_weights else [1], len(pool))
        answers = np.vstack([recorded, current, np.where(candidate, RIGHT, self.hides_losses_as)])
        rows = zip(weights.tolist(), map(tuple, answers.T.tolist()), strict=True)
        return [scored(weight, each, options.repetitions) for weight, each in rows]


@cache
def scored(weight: int, answers: tuple[int, ...], repetitions: int) -> ScoredCase:
    """The recorded answer, then each version's. Few patterns occur, so the product scores each one once."""

    def answer(kind: int, cost: float) -> Answer:
        if kind in (OUTAGE, CRASH):
            return Answer(failure="outage" if kind == OUTAGE else "agent")
        return Answer(output=kind, cost_usd=cost)

    def judged(kind: int) -> Answer:
        return Answer(output=kind, judged=[JudgedItem("answer", weight * kind, weight)])

    recorded, current, candidate = answers[0], answers[1 : 1 + repetitions], answers[1 + repetitions :]
    case = Case(id="", recorded=judged(recorded), judged_answers=[judged(1 - recorded)])
    trial = Trial(case, [answer(kind, 2.0) for kind in current], [answer(kind, 1.0) for kind in candidate])
    return score_case(trial, Options(repetitions=repetitions))


def evaluate(cases: Sequence[ScoredCase], options: Options) -> tuple[bool, int]:
    """Whether the change passes, and how many cases were replayed to find out."""
    done = next_look(0) if options.stop_early else len(cases)
    while done < len(cases) and not is_decided(cases[:done], options):
        done = next_look(done)
    evidence = Evidence(cases[:done], options, stopped_early=done < len(cases))
    return evidence.objection() is None, len(evidence.cases)


def passes_plain_rule(cases: Sequence[ScoredCase], options: Options) -> bool:
    metric = Evidence(cases, options).metric
    return (metric.delta or 0) > (metric.spread or 0)


def pass_rates(world: World, size: int, trials: int, *, repetitions: int = 1, cheaper: bool = False) -> list[float]:
    """Under the plain rule, the verdict, and the verdict with `stopEarly`, all on the same draws."""
    rng = np.random.default_rng([size, repetitions, *repr(world).encode()])
    fixed, early = (
        Options(repetitions=repetitions, rule="cheaper" if cheaper else "better", stop_early=stop_early)
        for stop_early in (False, True)
    )
    passed = np.zeros(3)
    for _ in range(trials):
        cases = world.draw(rng, size, fixed)
        passed += [passes_plain_rule(cases, fixed), evaluate(cases, fixed)[0], evaluate(cases, early)[0]]
    return [float(count / trials) for count in passed]


def no_change(trials: int) -> Iterator[Sequence[str]]:
    yield ["test set", "repetitions", *(f"{size:,} cases" for size in SIZES)]
    worlds = {
        "as drawn": World(),
        "failures over-sampled": World(failures_oversampled=True),
        "uneven weights": World(uneven_weights=True),
    }
    for (name, world), repetitions in itertools.product(worlds.items(), (1, 3)):
        cells = (pass_rates(world, size, trials, repetitions=repetitions) for size in SIZES)
        yield [
            name,
            str(repetitions),
            *(f"{plain:.1%} / **{fixed:.1%}** / {early:.1%}" for plain, fixed, early in cells),
        ]


def real_changes(trials: int) -> Iterator[Sequence[str]]:
    yield ["change", "rule", "cases", "repetitions", "passes", "with `stopEarly`"]
    hiding = {"an outage": OUTAGE, "a crash": CRASH, "an unjudged answer": UNJUDGED}
    rows = [
        *(("10 points better", World(gain=0.1), False, 300, repetitions) for repetitions in (1, 3)),
        *(
            (f"{how}, {name} in place of each wrong answer", World(gain, hides_losses_as=kind), False, 300, 1)
            for how, gain in (("5 points worse", -0.05), ("no better", 0.0))
            for name, kind in hiding.items()
        ),
        *(("5 points worse", World(gain=-0.05), True, size, 1) for size in SIZES),
        *(("5 points worse", World(gain=-0.05), True, size, 3) for size in (100, 1000)),
        *(("5 points worse, nothing flaky", World(gain=-0.05, flaky=False), True, size, 1) for size in (30, 60, 100)),
        ("no worse, nothing flaky", World(flaky=False), True, 100, 1),
        *(("no worse", World(), True, 1000, repetitions) for repetitions in (1, 3)),
    ]
    for name, world, cheaper, size, repetitions in rows:
        _, fixed, early = pass_rates(world, size, trials, repetitions=repetitions, cheaper=cheaper)
        yield [name, "cheaper" if cheaper else "better", f"{size:,}", str(repetitions), f"{fixed:.1%}", f"{early:.1%}"]


def stopping_on_bbh(path: Path, trials: int) -> Iterator[Sequence[str]]:
    yield ["change", "passes", "median cases of 1,000", "mean", "90th percentile"]
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file))
    rng = np.random.default_rng(0)
    for before, after in (("direct", "cot"), ("cot", "direct")):
        pool = [scored(1, (int(case[before]), int(case[before]), int(case[after])), 1) for case in rows]
        samples = ([pool[index] for index in rng.choice(len(pool), 1000, replace=False)] for _ in range(trials))
        passed, used = zip(*(evaluate(sample, Options(stop_early=True)) for sample in samples), strict=True)
        counts = (np.median(used), np.mean(used), np.percentile(used, 90))
        yield [f"{before} to {after}", f"{np.mean(passed):.1%}", *(f"{count:.0f}" for count in counts)]


def show(title: str, rows: Iterator[Sequence[str]]) -> None:
    print(f"\n{title}\n")
    heading(*next(rows))
    for cells in rows:
        row(*cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=300)
    parser.add_argument("--bbh", type=Path, help="a CSV of 0/1 scores in the columns `direct` and `cot`")
    arguments = parser.parse_args()
    if arguments.bbh:
        show("Stopping early on BIG-Bench Hard", stopping_on_bbh(arguments.bbh, arguments.trials))
    show("A change that does nothing passes: plain rule / verdict / with stopEarly", no_change(arguments.trials))
    show("Other changes", real_changes(arguments.trials))


if __name__ == "__main__":
    main()
