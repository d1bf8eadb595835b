"""Scoring a comparison whose cases have all been answered."""

from collections import Counter
from typing import Any

from django.db import transaction
from django.utils import timezone

from core.bulk import create_rows
from core.shapes import plain
from core.writes import taking_turns
from evaluations.agreement import judge_agreement
from evaluations.models import CaseResult, EvalRun
from evaluations.scoring.comparison import compare
from evaluations.scoring.inputs import Trial
from evaluations.scoring.results import Comparison
from evaluations.services.endings import complete_run, fail_run
from evaluations.trials import Trials, scoring_options

BATCH = 1000
COMMON_ERRORS = 5


def conclude(run: EvalRun) -> None:
    trials = Trials(run)
    counted, late = trials.split()
    if cause := _nothing_to_compare(trials.at(counted)):
        return fail_run(run, cause)
    comparison = compare(
        trials.at(counted), scoring_options(run), stopped_early=run.stopped_after is not None, beyond=trials.at(late)
    )
    _save_results(run, counted + late, comparison)
    verdict = comparison.verdict
    return complete_run(run, _summary(run, trials, comparison), passed=verdict.passed, reason=verdict.reason)


def _save_results(run: EvalRun, positions: list[int], comparison: Comparison) -> None:
    """In short transactions: nobody reads these rows until the run is completed."""
    cases = sorted(zip(positions, comparison.per_case, strict=True), key=lambda pair: pair[0])
    unfinished = EvalRun.objects.filter(pk=run.pk, status__in=EvalRun.UNFINISHED)
    for start in taking_turns(range(0, len(cases), BATCH)):
        batch = cases[start : start + BATCH]
        with transaction.atomic():
            # Two lanes that end together both conclude, and so does one that was interrupted here.
            if not unfinished.select_for_update(no_key=True).exists():
                return
            run.results.filter(position__range=(batch[0][0], batch[-1][0])).delete()
            rows = ((run.pk, position, case.paired.outcome, bool(case.awaiting), case) for position, case in batch)
            create_rows(CaseResult, ("run", "position", "outcome", "awaits_judgment", "result"), rows)


def _nothing_to_compare(trials: list[Trial]) -> str:
    """A candidate that fails everywhere by its own fault has lost; one that was never reached has not been tried."""
    candidate = [answer for trial in trials for answer in trial.candidate]
    current = [answer for trial in trials for answer in trial.current]
    if all(answer.failure == "outage" for answer in candidate) or all(a.failure for a in candidate + current):
        return candidate[0].error
    return ""


def _summary(run: EvalRun, trials: Trials, comparison: Comparison) -> dict[str, Any]:
    assert run.suite_version is not None and run.candidate is not None and run.current is not None
    asked, overrides, agent = run.comparison, run.plan.overrides, run.candidate.agent.name
    candidate = {"kind": "agent", "agentId": agent, "version": run.candidate.version}
    candidate["pinsDigest"] = run.candidate.pins_digest
    replaced = {"overrides": {kind: list(blocks) for kind, blocks in plain(overrides).items()}} if overrides else {}
    subjects = Counter((c.subject.id, c.subject.version) for c in trials.contents.values() if c.subject)
    versions = [{"agentId": name, "version": number, "cases": count} for (name, number), count in subjects.items()]
    replayed = {"kind": "version", "agentId": agent, "version": run.current.version, "via": "live"}
    has_recorded = any(trial.case.recorded for trial in trials.by_position.values())
    summary = {
        "evalRunId": run.pk,
        "status": comparison.status,
        "completedAt": timezone.now(),
        "suite": {"id": run.suite_version.suite.name, "version": run.suite_version.version},
        "candidate": candidate | replaced,
        "baseline": {"kind": "recorded", "versions": versions} if has_recorded else replayed,
        "current": {"agentId": agent, "version": run.current.version},
        "scope": {"projectId": run.suite_version.suite.project_id},
        "cases": comparison.cases,
        "errors": comparison.errors,
        # Pawl replays an agent as a whole, so these three never vary; clients require them.
        "diverged": 0,
        "refusedWrites": 0,
        "stopped": 0,
        "reads": asked.reads,
        "classWeights": asked.class_weights,
        "sample": asked.sample,
        "repetitions": asked.repetitions,
        "rescoreOf": run.rescore_of_id,
        "sampling": {"models": _models(run, trials)},
        "metrics": comparison.metrics,
        "verdict": comparison.verdict,
        "bySegment": comparison.by_segment,
        "judgeErrors": comparison.judge_errors,
        "judgeAgreement": judge_agreement(trials.by_position.values()),
        "commonErrors": _common_errors(trials),
    }
    return {name: plain(value) for name, value in summary.items() if value is not None}


def _models(run: EvalRun, trials: Trials) -> list[dict[str, Any]]:
    runs = sum(not answer.failure for trial in trials.by_position.values() for answer in trial.candidate)
    return [{"providerId": run.plan.provider_id, "model": run.plan.model, "runs": runs}] if run.plan.model else []


def _common_errors(trials: Trials) -> list[dict[str, Any]]:
    errors: Counter[tuple[str, str]] = Counter()
    for position, trial in trials.by_position.items():
        for source, answers in (("candidate", trial.candidate), ("current", trial.current)):
            errors.update((source, answer.error) for answer in answers if answer.failure)
        errors.update(("judge", note.reason) for note in trials.notes[position] if note.passed is None)
    return [{"source": source, "message": text, "count": n} for (source, text), n in errors.most_common(COMMON_ERRORS)]
