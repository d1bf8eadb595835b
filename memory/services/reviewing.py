"""Deciding on a candidate, and promoting it."""

from contextlib import suppress

from core.actors import Actor, Role
from core.errors import Forbidden, Inconclusive, Invalid, InvalidTransition, StaleReview
from core.writes import write
from memory.models import Candidate, Evaluation, MemoryVersion
from memory.services import staleness
from memory.services.history import go_live
from memory.specs import PromotionSpec, ReviewSpec
from memory.states import require_state, with_state
from promotions.models import Approval
from proposals.models import Proposal
from proposals.services import outcomes, review


@write(Role.REVIEWER)
def decide(actor: Actor, candidate_id: object, spec: ReviewSpec) -> Approval:
    candidate = with_state(actor).find(actor, pk=candidate_id)
    proposal, approves = candidate.proposal, spec.decision == "approved"
    if actor.kind != "user":
        raise Forbidden("Only a person can decide, never a service token.")
    require_state(candidate, "reviewed", "review_required", "evaluating", "failed")
    run = proposal.eval_run
    if run is None or not run.is_finished:
        raise InvalidTransition("The candidate has no finished evaluation to review.")
    if spec.evaluation_run_id is None and approves:
        raise Invalid("/evaluationRunId", "an approval names the evaluation that it rests on")
    if spec.evaluation_run_id not in (None, run.pk):
        Evaluation.objects.find(actor, pk=spec.evaluation_run_id, candidate=candidate)
        raise StaleReview("The candidate has been evaluated again since that run.")
    if candidate.state != "review_required":
        if approves:
            refusal = InvalidTransition if run.memory.verdict == "regressed" else Inconclusive
            raise refusal(f"Only a passed evaluation can be approved. {run.reason}")
        review.ask(Actor.system(actor.tenant_id), proposal)
    quarantine = spec.decision == "quarantined"
    return review.decide(actor, proposal, "approve" if approves else "reject", spec.reason, quarantine=quarantine)


def rehearse(actor: Actor, candidate_id: object, spec: PromotionSpec) -> None:
    """Loads the model and the index that promoting may need, so that the tenant's lock is not held meanwhile."""
    candidate = with_state(actor).find(actor, pk=candidate_id)
    if candidate.state == "approved":
        with suppress(StaleReview):
            staleness.require_fresh(candidate, spec.stable_key or candidate.stable_key)


@write(Role.REVIEWER)
def promote(actor: Actor, candidate_id: object, spec: PromotionSpec) -> MemoryVersion | StaleReview:
    """A stale review is returned, not raised: the refusal is kept, and lets the candidate be evaluated again."""
    candidate = with_state(actor).find(actor, pk=candidate_id)
    proposal = candidate.proposal
    require_state(candidate, "promoted", "approved")
    if spec.review_id != proposal.approval_id:
        Approval.objects.find(actor, pk=spec.review_id, proposal_id=proposal.pk)
        raise StaleReview("That is not the candidate's latest review.")
    stable_key = spec.stable_key or candidate.stable_key
    try:
        staleness.require_fresh(candidate, stable_key)
        if moved := outcomes.what_moved(proposal):
            raise StaleReview(moved)
    except StaleReview as stale:
        Candidate.objects.filter(pk=candidate.pk).update(refused_as_stale=True)
        return stale
    version = go_live(actor, candidate, stable_key, spec.reason)
    outcomes.mark_applied(actor, proposal)
    return version


@write(Role.MEMBER)
def withdraw(actor: Actor, candidate_id: object, reason: str) -> None:
    candidate = with_state(actor).find(actor, pk=candidate_id)
    if actor.ref != candidate.proposal.author:
        actor.require(Role.REVIEWER)
    require_state(
        candidate, "withdrawn", "proposed", "screening", "evaluating", "failed", "review_required", "approved"
    )
    outcomes.close(actor, candidate.proposal, Proposal.Closed.WITHDRAWN, reason)
