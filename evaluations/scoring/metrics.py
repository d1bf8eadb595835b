"""The three metrics, and what the replays cost."""

from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from evaluations.scoring.answers import ScoredAnswer
from evaluations.scoring.cases import ScoredCase
from evaluations.scoring.inputs import Answer, Objective, Options
from evaluations.scoring.results import Metric, Metrics, OutputScore, Sums

Measure = Callable[[OutputScore], Sums]

MEASURES: dict[Objective, Measure] = {
    "weightedYesShare": lambda score: score,
    "weightedPrecisionAtK": lambda score: score.top_k,
}


class Level(NamedTuple):
    """A measure of one side over the cases."""

    mean: float | None
    spread: float | None
    cases: int
    weight: float


class Spend(NamedTuple):
    usd: float
    spread: float


def all_metrics(cases: Sequence[ScoredCase], options: Options) -> Metrics:
    yes_share = metric(cases, MEASURES["weightedYesShare"], options)
    fresh = sum(answer.score.fresh.total_weight for case in cases for answer in case.candidate if answer.score.fresh)
    yes_share.fresh_weight = fresh / options.repetitions or None
    coverage = metric(cases, lambda score: Sums(score.judged_items, score.items), options)
    coverage.weight, coverage.baseline_weight = yes_share.weight, yes_share.baseline_weight
    precision = metric(cases, MEASURES["weightedPrecisionAtK"], options)
    precision.k = options.k
    return Metrics(yes_share, coverage, precision)


def metric(cases: Sequence[ScoredCase], measure: Measure, options: Options) -> Metric:
    """The candidate beside the recorded outputs, or beside the current version on cases that have none."""
    before = level([[c.recorded] * options.repetitions if c.recorded else c.current for c in cases], measure)
    after = level([case.candidate for case in cases], measure)
    delta = None if before.mean is None or after.mean is None else round(after.mean - before.mean, 12)
    return Metric(
        baseline=before.mean,
        candidate=after.mean,
        delta=delta,
        n=after.cases,
        weight=after.weight,
        baseline_n=before.cases,
        baseline_weight=before.weight,
        direction="higher",
        spread=after.spread,
    )


def level(answers_by_case: Sequence[list[ScoredAnswer]], measure: Measure) -> Level:
    shares: list[float] = []
    weights: list[float] = []
    judged_cases: set[int] = set()
    for repetition in zip(*answers_by_case, strict=True):
        yes = total = judged_weight = 0.0
        for index, answer in enumerate(repetition):
            sums = measure(answer.score)
            yes += sums.yes_weight
            total += sums.total_weight
            if answer.score.judged_items and sums.total_weight:
                judged_weight += sums.total_weight
                judged_cases.add(index)
        weights.append(judged_weight)
        if total:
            shares.append(yes / total)
    if not shares:
        return Level(None, None, 0, 0.0)
    spread = max(shares) - min(shares) if len(weights) > 1 else None
    return Level(fmean(shares) if spread else shares[0], spread, len(judged_cases), fmean(weights))


def spends(cases: Sequence[ScoredCase]) -> tuple[Spend, Spend] | None:
    """What a repetition cost each version, on the cases both completed. None if any price is unknown."""
    trials = []
    for case in cases:
        answers = case.trial.current + case.trial.candidate
        if any(answer.cost_usd is None and not answer.failure for answer in answers):
            return None
        if not any(answer.failure for answer in answers):
            trials.append(case.trial)
    return (_spend(t.current for t in trials), _spend(t.candidate for t in trials)) if trials else None


def _spend(answers_by_case: Iterable[list[Answer]]) -> Spend:
    totals = [sum(a.cost_usd or 0.0 for a in repetition) for repetition in zip(*answers_by_case, strict=True)]
    return Spend(round(fmean(totals), 12), round(max(totals) - min(totals), 12))
