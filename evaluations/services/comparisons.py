"""Starting, cancelling, resuming and rescoring comparisons."""

from collections.abc import Sequence

from msgspec.structs import replace

from audit.services.trail import record
from core.actors import Actor, Role
from core.errors import Conflict
from core.jobs import enqueue
from core.shapes import plain
from core.writes import write
from evaluations.models import CaseAnswers, EvalRun, Lane, SuiteVersion
from evaluations.options import ComparisonOptions, Plan
from evaluations.services.endings import end_run
from evaluations.services.jobs import replay_lane, score_again
from evaluations.services.planning import chosen_positions, configured, lanes_of, runner_of, settled
from registry.models import AgentVersion


@write(Role.MEMBER)
def start_comparison(
    actor: Actor,
    *,
    suite: SuiteVersion,
    candidate: AgentVersion,
    current: AgentVersion,
    options: ComparisonOptions,
    plan: Plan | None = None,
    case_ids: Sequence[str] | None = None,
) -> EvalRun:
    """`case_ids` takes the place of the whole test set, and of the cases that `options.sample` would choose."""
    options = ComparisonOptions(**{name: getattr(options, name) for name in ComparisonOptions.__struct_fields__})
    runner = runner_of(candidate.agent)
    plan = settled(plan or Plan(), options, runner, suite=suite, candidate=candidate, current=current)
    positions = chosen_positions(suite, options, case_ids)
    run = EvalRun.objects.create(
        project_id=candidate.agent.project_id,
        agent=candidate.agent,
        candidate=candidate,
        current=current,
        suite_version=suite,
        options=plain(options),
        plan_data=plain(plan),
        started_by=actor.ref,
        total=len(positions),
    )
    _record_start(actor, run)
    if plan.dry_run:
        end_run(actor, run, EvalRun.Status.COMPLETED, reason="A dry run replays nothing.")
        return run
    for lane in Lane.objects.bulk_create(lanes_of(run, runner, positions)):
        enqueue(replay_lane, lane)
    return run


@write(Role.MEMBER)
def cancel(actor: Actor, run: EvalRun) -> EvalRun:
    run.refresh_from_db()
    if not end_run(actor, run, EvalRun.Status.CANCELLED, reason=f"Cancelled by {actor.name}."):
        raise Conflict(f"The eval run is {run.status} already.", code="eval-run-already-terminal")
    return run


@write(Role.MEMBER)
def resume(actor: Actor, run: EvalRun, *, max_cost_usd: float | None = None) -> EvalRun:
    """Goes on from where a failed or cancelled comparison stopped. Cases with errors are replayed again."""
    run = EvalRun.objects.select_for_update().get(pk=run.pk)
    if run.status not in (EvalRun.Status.FAILED, EvalRun.Status.CANCELLED) or run.cases_removed or run.rescore_of_id:
        raise Conflict(
            "Only a recent comparison that failed or was cancelled can resume.", code="eval-run-not-resumable"
        )
    run.done -= CaseAnswers.objects.filter(run=run, has_errors=True).delete()[0]
    run.comparison = replace(run.comparison, max_cost_usd=max_cost_usd or run.comparison.max_cost_usd)
    run.options, run.resumes = plain(run.comparison), run.resumes + 1
    run.status, run.error, run.reason, run.completed_at = EvalRun.Status.PENDING, "", "", None
    run.save()
    run.lanes.update(finished=False)
    for lane in run.lanes.defer("positions"):
        enqueue(replay_lane, lane)
    record(actor, "evaluation.resumed", run, run.project_id, maxCostUsd=max_cost_usd)
    return run


@write(Role.MEMBER)
def rescore(actor: Actor, run: EvalRun, *, published_as: AgentVersion | None = None) -> EvalRun:
    """A new run that scores the same answers with the judgments made since. Nothing is replayed.

    `published_as` is a version that pins exactly what the run's overrides held. The new run is evidence for it.
    """
    run.refresh_from_db()
    if run.kind != EvalRun.JUDGED or run.summary is None:
        raise Conflict("Only a completed comparison can be rescored.", code="eval-run-not-rescorable")
    if run.cases_removed:
        raise Conflict("This comparison's answers are no longer kept. Evaluate again.", code="eval-run-not-rescorable")
    same = ("project", "agent", "candidate", "current", "suite_version", "options", "plan_data", "stopped_after")
    again = EvalRun(
        **{name: getattr(run, name) for name in (*same, "done", "total")},
        rescore_of=run,
        replayed_by_id=run.answers_id,
        started_by=actor.ref,
    )
    if published_as:
        if run.candidate is None or configured(run.candidate, run.plan.overrides) != configured(published_as, None):
            raise Conflict(f"{published_as} is not what this comparison replayed.")
        again.candidate, again.plan_data = published_as, plain(replace(run.plan, overrides=None))
    again.save(force_insert=True)
    _record_start(actor, again)
    enqueue(score_again, again.pk)
    return again


def _record_start(actor: Actor, run: EvalRun) -> None:
    facts = {"candidate": str(run.candidate), "current": str(run.current), "suite": str(run.suite_version)}
    record(actor, "evaluation.started", run, run.project_id, **facts, options=run.options, rescoreOf=run.rescore_of_id)
