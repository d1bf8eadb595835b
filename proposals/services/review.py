"""Asking for a decision and making one, for every kind."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Annotated, Any
from uuid import UUID

from django.utils import timezone
from msgspec import Meta

from core.actors import Actor, Role
from core.errors import Forbidden, InvalidTransition, PawlError, StaleReview
from core.writes import write
from promotions.models import Approval
from promotions.services import approvals
from promotions.services.approvals import Decision
from proposals.kinds import kind_of
from proposals.models import Proposal
from proposals.services import outcomes, records

ExpiresIn = Annotated[int, Meta(ge=1, le=365 * 24 * 3600, description="Seconds until it expires undecided.")]


def ask(
    actor: Actor,
    proposal: Proposal,
    role: Role = Role.REVIEWER,
    *,
    expires_in: int | None = None,
    co_authors: Iterable[str] = (),
    **facts: Any,
) -> Approval:
    """Opens an approval, which puts the proposal on the board. The caller holds the tenant's lock."""
    approvals.withdraw_if_open(actor, proposal.approval)
    expires_at = timezone.now() + (timedelta(seconds=expires_in) if expires_in else outcomes.DEFAULT_DEADLINE)
    approval = proposal.approval = Approval.objects.create(
        proposal_id=proposal.pk,
        project_id=proposal.project_id,
        required_role=role,
        requested_by=actor.ref,
        barred=sorted({actor.ref, proposal.author, *co_authors}),
        basis=outcomes.basis_of(proposal),
        expires_at=expires_at,
        **Approval.scope_fields(proposal.scope),
    )
    _start_round(proposal)
    proposal.expires_at = expires_at
    records.save(actor, proposal, "review_needed", approvalId=approval.pk, role=role, basis=approval.basis, **facts)
    kind_of(proposal).follow(actor, proposal)
    return approval


def pass_without_review(actor: Actor, proposal: Proposal, why: str) -> None:
    """For what an admin's policy lets through. The caller holds the tenant's lock, and applies it next."""
    approvals.withdraw_if_open(actor, proposal.approval)
    _start_round(proposal)
    proposal.approval, proposal.reviewed_at, proposal.reviewed_by = None, timezone.now(), "system:policy"
    proposal.expires_at = proposal.reviewed_at
    records.save(actor, proposal, "review_waived", note=why)


def _start_round(proposal: Proposal) -> None:
    proposal.asked_at = proposal.asked_at or timezone.now()
    proposal.reviewed_at = proposal.closed_at = None
    proposal.reviewed_by = proposal.closed_as = proposal.closed_by = proposal.closed_reason = ""


def refusal(actor: Actor, proposal: Proposal, decision: Decision = "approve") -> PawlError | None:
    """Why the actor cannot make this decision now; None when they can."""
    if proposal.approval is None:
        if actor.kind != "user" or not actor.has(Role.REVIEWER):
            return Forbidden("Only a person with the reviewer role can decide.")
        return InvalidTransition("This proposal is not waiting for a decision.")
    return approvals.refusal(actor, proposal.approval, decision)


@write(Role.MEMBER)
def decide(
    actor: Actor,
    proposal: Proposal,
    decision: Decision,
    note: str = "",
    *,
    approval_id: UUID | None = None,
    quarantine: bool = False,
) -> Approval:
    """Records the decision, acts on it, and leaves `proposal` as it then stands.

    `approval_id` is the request that the decider saw. Approving applies the change, or supersedes it when what it
    stood on has moved. `quarantine` makes a rejection one.
    """
    proposal.refresh_from_db()
    if approval_id and approval_id != proposal.approval_id:
        seen = Approval.objects.find(actor, pk=approval_id, proposal_id=proposal.pk)
        raise approvals.refusal(actor, seen, decision) or StaleReview("This request was replaced by a newer one.")
    if error := refusal(actor, proposal, decision):
        raise error
    approval = proposal.approval
    assert approval is not None
    approvals.record_decision(actor, approval, decision, note)
    if decision == "escalate":
        proposal.approval = approvals.escalation_of(approval)
    elif decision != "withdraw":
        proposal.reviewed_at, proposal.reviewed_by = approval.decided_at, actor.ref
    own = decision != "withdraw" and actor.ref in approval.barred
    facts = {"decision": decision, "approvalId": approval.pk, "note": note or None, "soleReviewer": own or None}
    records.save(actor, proposal, "decided", **facts)
    _act_on(actor, proposal, decision, note, quarantine)
    return approval


def _act_on(actor: Actor, proposal: Proposal, decision: Decision, note: str, quarantine: bool) -> None:
    if decision == "withdraw":
        outcomes.close(actor, proposal, Proposal.Closed.WITHDRAWN, note)
        return
    if decision == "reject":
        outcomes.close(actor, proposal, Proposal.Closed.QUARANTINED if quarantine else Proposal.Closed.REJECTED, note)
        return
    kind = kind_of(proposal)
    kind.follow(actor, proposal)
    if decision == "escalate":
        assert proposal.approval is not None
        records.log(
            actor, proposal, "review_needed", approvalId=proposal.approval_id, role=proposal.approval.required_role
        )
    elif kind.applies_on_approval(proposal):
        outcomes.apply(actor, proposal)
