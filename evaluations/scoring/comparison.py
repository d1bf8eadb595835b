"""From both versions' replays to the metrics, the verdict and each case's result."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from evaluations.scoring.case_results import case_result, outcome
from evaluations.scoring.cases import ScoredCase, score_case
from evaluations.scoring.evidence import Evidence, Objection
from evaluations.scoring.inputs import Options, Trial
from evaluations.scoring.metrics import all_metrics
from evaluations.scoring.reasons import reason
from evaluations.scoring.results import Comparison, Cost, Paired, SegmentResult, Verdict

# Segments beyond the largest this many are not reported: a segment per end user would be noise.
MAX_SEGMENTS = 200


def compare(
    trials: Sequence[Trial], options: Options, *, stopped_early: bool = False, beyond: Sequence[Trial] = ()
) -> Comparison:
    """With `stop_early` the trials come in replay order.

    `beyond` are the corrections replayed after an early stop. They were not drawn at random, so they count
    under `decisions` and in no score.
    """
    cases = [score_case(trial, options) for trial in trials]
    late = [score_case(trial, options) for trial in beyond]
    evidence = Evidence(cases, options, stopped_early=stopped_early, beyond=late)
    segments = _by_segment(cases, options)
    per_case = [case_result(case) for case in cases + late]
    errors = sum(not result.candidate for result in per_case)
    answers = (answer for case in cases + late for answer in case.current + case.candidate)
    return Comparison(
        status="failed" if errors == len(per_case) else "partial" if errors else "completed",
        cases=len(per_case),
        errors=errors,
        judge_errors=sum(any(mark.judge_error for mark in answer.marks) for answer in answers if answer.unknown),
        metrics=all_metrics(cases, options),
        verdict=_verdict(evidence, segments),
        by_segment=segments,
        per_case=per_case,
    )


def _verdict(evidence: Evidence, segments: list[SegmentResult]) -> Verdict:
    options, metric, objection = evidence.options, evidence.metric, evidence.objection()
    awaiting = sum(len(case.awaiting) for case in (*evidence.cases, *evidence.beyond))
    cheaper = options.rule == "cheaper"
    verdict = Verdict(
        passed=objection is None,
        better=(evidence.objection_to_better() if cheaper else objection) is None,
        rule=options.rule,
        objective=options.objective,
        confidence=options.confidence,
        reason="",
        baseline=metric.baseline,
        candidate=metric.candidate,
        delta=metric.delta,
        spread=metric.spread,
        paired=_paired(evidence),
        awaiting_judgment=awaiting,
        judging_could_change=bool(objection and awaiting and evidence.read_as("hopeful").objection() is None),
        cost=Cost(evidence.spends[0].usd, evidence.spends[1].usd) if evidence.spends else None,
        decisions=evidence.decisions,
        margin=options.margin if cheaper else None,
        stopped_early=evidence.stopped_early,
    )
    if objection is Objection.NOT_SHOWN and metric.candidate is not None:
        verdict.cases_to_settle = evidence.test.cases_to_settle(evidence.threshold)
    verdict.reason = reason(evidence, objection, verdict, segments)
    return verdict


def _paired(evidence: Evidence) -> Paired:
    outcomes = Counter(map(outcome, evidence.cases))
    return Paired(
        current=sum(reading.current.score for reading in evidence.readings) / max(1, len(evidence.cases)),
        delta=evidence.test.mean,
        lower=evidence.test.lower(),
        upper=evidence.test.upper(),
        fixed=outcomes["fixed"],
        broken=outcomes["broken"],
        unknown=sum(bool(case.awaiting) or case.has_outage for case in evidence.cases),
    )


def _by_segment(cases: list[ScoredCase], options: Options) -> list[SegmentResult]:
    """Every segment path and each of its prefixes, the worst first."""
    groups: dict[tuple[str, ...], list[ScoredCase]] = defaultdict(list)
    for case in cases:
        path = tuple(case.trial.case.segments)
        for depth in range(len(path)):
            groups[path[: depth + 1]].append(case)
    results = []
    for path in sorted(groups, key=lambda path: (-len(groups[path]), path))[:MAX_SEGMENTS]:
        evidence = Evidence(groups[path], replace(options, stop_early=False))
        worse = evidence.read_as("best").test.shows_below(0.0)
        results.append(SegmentResult(list(path), len(groups[path]), _paired(evidence), worse))
    return sorted(results, key=lambda result: (not result.worse, result.paired.delta))
