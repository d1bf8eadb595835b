"""Evaluating a candidate, and passing it on to review."""

from contextlib import suppress

from django.utils import timezone

from core.actors import Actor, Role
from core.errors import InvalidTransition, ProviderUnavailable, StaleReview
from core.jobs import Again, enqueue, job
from core.shapes import plain
from core.writes import locked, write
from evaluations.models import EvalRun
from evaluations.services.asking import drop_held
from evaluations.services.endings import complete_run, fail_run
from memory.evidence import Result, Status, conclude
from memory.models import Candidate, Evaluation
from memory.services import neighbours, staleness
from memory.services.comparison import compare, recent_queries, scenarios_of
from memory.services.indexes import load_index
from memory.services.replaying import replay
from memory.states import require_state, with_state
from promotions.services import approvals
from proposals.services import outcomes, records, review

KIND = "memory"


@write(Role.REVIEWER)
def evaluate(actor: Actor, candidate_id: object) -> Evaluation:
    candidate = with_state(actor).find(actor, pk=candidate_id)
    require_evaluable(candidate)
    return start(actor, candidate)


def require_evaluable(candidate: Candidate) -> None:
    if candidate.state in ("review_required", "approved"):
        if not (candidate.refused_as_stale or staleness.what_changed(candidate, candidate.stable_key)):
            raise InvalidTransition(f"The candidate is {candidate.state}, and its evaluation still holds.")
    elif candidate.state != "expired" or candidate.has_expired:
        require_state(candidate, "evaluated", "evaluating", "failed")
    if (run := candidate.proposal.eval_run) and not run.is_finished:
        raise InvalidTransition("The candidate is being evaluated already.")


def start(actor: Actor, candidate: Candidate) -> Evaluation:
    """Sets aside any earlier review, which was of other evidence. The caller holds the tenant's lock."""
    namespace, proposal = candidate.namespace, candidate.proposal
    run = EvalRun.objects.create(kind=KIND, project_id=namespace.project_id, started_by=actor.ref)
    evaluation = Evaluation.objects.create(
        pk=run.pk,
        run=run,
        candidate=candidate,
        baseline_revision=namespace.revision,
        policy_version=namespace.policy_version,
    )
    approvals.withdraw_if_open(actor, proposal.approval, "The candidate is being evaluated again.")
    proposal.eval_run, proposal.approval = run, None
    proposal.asked_at = proposal.expires_at = proposal.reviewed_at = proposal.closed_at = None
    proposal.reviewed_by = proposal.closed_as = proposal.closed_by = proposal.closed_reason = ""
    records.save(actor, proposal, "evaluation_started", evalRunId=run.pk)
    if candidate.refused_as_stale:
        Candidate.objects.filter(pk=candidate.pk).update(refused_as_stale=False)
    enqueue(run_evaluation, run.pk)
    return evaluation


def _give_up(run_id: str, error: str) -> None:
    fail_run(EvalRun.objects.get(pk=run_id), error)
    drop_held(run_id)


@job("memory.evaluate", on_give_up=_give_up)
def run_evaluation(run_id: str) -> Again | None:
    if (again := _attempt(run_id)) is None:
        drop_held(run_id)
    return again


def _attempt(run_id: str) -> Again | None:
    evaluation = Evaluation.objects.related("run", "candidate__namespace").get(pk=run_id)
    if not EvalRun.objects.filter(pk=run_id, status__in=EvalRun.UNFINISHED).update(status=EvalRun.Status.RUNNING):
        return None
    seen = evaluation.candidate.namespace
    evaluation.baseline_revision, evaluation.policy_version = seen.revision, seen.policy_version
    results, verdict, reason = _measure(evaluation.candidate, run_id)
    pawl = Actor.system(evaluation.tenant_id)
    with locked(pawl.tenant_id):
        candidate = with_state(pawl).get(pk=evaluation.candidate_id)
        if not EvalRun.objects.filter(pk=run_id, status__in=EvalRun.UNFINISHED).exists():
            return None
        if candidate.state != "evaluating":
            fail_run(evaluation.run, f"The candidate became {candidate.state} before its evaluation ended.")
            return None
        # After an erasure the answers may quote what was erased; after other changes they would be stale at once.
        if candidate.namespace.index_epoch != seen.index_epoch:
            drop_held(run_id)
            return Again()
        if staleness.what_changed(candidate, candidate.stable_key, evaluation):
            return Again()
        evaluation.verdict, evaluation.results_data = verdict, plain(results)
        evaluation.save()
        complete_run(evaluation.run, {"status": verdict}, passed=verdict == "passed", reason=reason)
        if verdict == "passed":
            _pass_on(pawl, candidate)
    return None


def _measure(candidate: Candidate, run_id: str) -> tuple[list[Result], Status, str]:
    namespace = candidate.namespace
    if candidate.erased_at:
        return [], "inconclusive", "The candidate was erased."
    try:
        load_index(namespace)
        probes = [*scenarios_of(namespace), *recent_queries(namespace)]
        results = replay(namespace, compare(candidate, candidate.stable_key, namespace.revision, probes), run_id)
    except ProviderUnavailable as error:
        return [], "inconclusive", error.message
    return results, *conclude(results, protected=namespace.protected)


def _pass_on(pawl: Actor, candidate: Candidate) -> None:
    namespace, proposal = candidate.namespace, candidate.proposal
    # Whatever stops the short way, a person can still decide.
    with suppress(StaleReview, ProviderUnavailable):
        if candidate.screened_in != namespace.revision:
            kept = [finding for finding in candidate.findings if finding.rule_id not in neighbours.RULES]
            candidate.findings_data = plain([*kept, *neighbours.neighbours(candidate)])
            candidate.screened_in = namespace.revision
            candidate.save(update_fields=["findings_data", "screened_in"])
        is_clean = all(finding.severity == "info" for finding in candidate.findings)
        if is_clean and candidate.memory_class in namespace.auto_approve and candidate.trust_class != "untrusted":
            staleness.require_fresh(candidate, candidate.stable_key)
            why = f"The namespace approves each clean {candidate.memory_class} that passes its evaluation."
            review.pass_without_review(pawl, proposal, why)
            outcomes.apply(pawl, proposal)
            return
    lasts = min(outcomes.DEFAULT_DEADLINE, candidate.valid_until - timezone.now()) if candidate.valid_until else None
    review.ask(pawl, proposal, expires_in=max(int(lasts.total_seconds()), 1) if lasts else None)
