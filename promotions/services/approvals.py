"""Who may decide an approval, and recording what they decided. The pipeline acts on the decision."""

from typing import Literal

from django.utils import timezone

from accounts.services.members import is_sole_reviewer
from core.actors import Actor, Role
from core.errors import Conflict, Forbidden, InvalidTransition, PawlError
from promotions.models import Approval

Decision = Literal["approve", "reject", "escalate", "withdraw"]


def refusal(actor: Actor, approval: Approval, decision: Decision = "approve") -> PawlError | None:
    """Why the actor cannot make this decision now; None when they can."""
    is_own_withdrawal = decision == "withdraw" and actor.ref in approval.barred
    if not is_own_withdrawal and (unfit := _unfit(actor, approval)):
        return unfit
    if approval.status == "expired":
        return InvalidTransition(
            "This approval expired undecided. It can be requested again.", code="approval-terminal"
        )
    if approval.status != "pending":
        return InvalidTransition(f"This approval is {approval.status} already.", code="approval-already-decided")
    if decision == "escalate" and approval.required_role == Role.ADMIN:
        return Conflict("This approval is with the admins already.", code="invalid-transition")
    return None


def _unfit(actor: Actor, approval: Approval) -> Forbidden | None:
    if actor.kind != "user":
        return Forbidden("Only a person can decide, never a service token.")
    if not actor.has(Role(approval.required_role)):
        return Forbidden(f"Deciding this needs the {approval.required_role} role; yours is {actor.role}.")
    if not actor.can_read(approval.scope_project_id):
        return Forbidden("This change reaches beyond the projects that you are limited to.")
    if actor.ref in approval.barred and not (actor.via == "console" and is_sole_reviewer(actor)):
        hint = " As the only reviewer you may, signed in to the console." if is_sole_reviewer(actor) else ""
        message = f"You wrote this change or asked for it, so someone else must decide.{hint}"
        return Forbidden(message, code="separate-approver-required")
    return None


def record_decision(actor: Actor, approval: Approval, decision: Decision, note: str) -> None:
    """The caller holds the tenant's lock, and read the approval under it."""
    if error := refusal(actor, approval, decision):
        raise error
    _close(actor, approval, decision, note)


def withdraw_if_open(actor: Actor, approval: Approval | None, note: str = "") -> None:
    """For when the proposal behind it is closed or evaluated anew."""
    if approval and approval.status == "pending":
        _close(actor, approval, "withdraw", note)


def escalation_of(approval: Approval) -> Approval:
    """The same request with the same deadline, for the next role up."""
    return Approval.objects.create(
        proposal_id=approval.proposal_id,
        project_id=approval.project_id,
        required_role=list(Role)[Role(approval.required_role).rank + 1],
        requested_by=approval.requested_by,
        barred=approval.barred,
        basis=approval.basis,
        expires_at=approval.expires_at,
        escalated_from=approval,
        **Approval.scope_fields(approval.scope),
    )


def _close(actor: Actor, approval: Approval, decision: Decision, note: str) -> None:
    approval.decision, approval.note, approval.decided_at = decision, note, timezone.now()
    approval.decided_by, approval.decider_name, approval.decider_role = actor.ref, actor.name, actor.role
    approval.save()
