"""How a proposal of any kind ends: applied, closed or rolled back. All but `roll_back` need the tenant's lock held."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from core.actors import Actor, Role
from core.errors import Forbidden, InvalidTransition, PawlError
from core.shapes import plain
from core.text import digest
from core.writes import write
from promotions.services import approvals
from proposals.kinds import kind_of
from proposals.models import Proposal
from proposals.services import records

DEFAULT_DEADLINE = timedelta(days=7)

_BASIS_NAMES = {"live": "what is live", "policies": "the gate policy", "evalRun": "the evaluation"}


def basis_of(proposal: Proposal) -> dict[str, Any]:
    own = {"content": digest(proposal.payload), "evalRun": proposal.eval_run_id}
    basis: dict[str, Any] = plain({**own, **kind_of(proposal).basis(proposal)})
    return basis


def what_moved(proposal: Proposal) -> str:
    """A sentence on what has changed since the approval was asked for; empty when nothing has."""
    if proposal.approval is None:
        return ""
    then, now = proposal.approval.basis, basis_of(proposal)
    moved = [_BASIS_NAMES.get(key, f"the {key}") for key in {**then, **now} if then.get(key) != now.get(key)]
    return f"Since review was requested, {' and '.join(moved)} changed." if moved else ""


def apply(actor: Actor, proposal: Proposal) -> None:
    """Applies an approved proposal, or supersedes it when what it stood on has moved."""
    if proposal.reviewed_at is None or proposal.closed_as or proposal.applied_at:
        raise InvalidTransition("Only an approved proposal can be applied, and only once.")
    if moved := what_moved(proposal):
        close(actor, proposal, Proposal.Closed.SUPERSEDED, moved)
    elif kind_of(proposal).apply(actor, proposal):
        mark_applied(actor, proposal)


def mark_applied(actor: Actor, proposal: Proposal) -> None:
    proposal.applied_at = timezone.now()
    records.save(actor, proposal, "applied", result=kind_of(proposal).result(proposal))


def close(actor: Actor, proposal: Proposal, closed_as: Proposal.Closed, reason: str = "") -> None:
    now = timezone.now()
    approvals.withdraw_if_open(actor, proposal.approval, reason)
    proposal.closed_as, proposal.closed_at = closed_as, now
    proposal.closed_by, proposal.closed_reason = actor.ref, reason
    if closed_as == Proposal.Closed.QUARANTINED and proposal.asked_at is None:
        # Reviewers should see what screening stopped.
        proposal.asked_at, proposal.expires_at = now, now + DEFAULT_DEADLINE
    records.save(actor, proposal, closed_as, note=reason or None)
    kind_of(proposal).follow(actor, proposal)


def rollback_refusal(actor: Actor, proposal: Proposal) -> PawlError | None:
    """Why the actor cannot roll it back now; None when they can."""
    if not actor.has(Role.REVIEWER):
        return Forbidden("Rolling back needs the reviewer role.")
    if not actor.can_read(proposal.scope_project_id):
        return Forbidden("This change reaches beyond the projects that you are limited to.")
    if proposal.applied_at is None:
        return InvalidTransition("It has not taken effect.")
    obstacle = (
        "It was rolled back already." if proposal.rolled_back_at else kind_of(proposal).why_not_undoable(proposal)
    )
    return InvalidTransition(obstacle) if obstacle else None


@write(Role.REVIEWER)
def roll_back(actor: Actor, proposal: Proposal, reason: str = "") -> None:
    proposal.refresh_from_db()
    if error := rollback_refusal(actor, proposal):
        raise error
    kind_of(proposal).undo(actor, proposal, reason)
    mark_rolled_back(actor, proposal, reason)


def mark_rolled_back(actor: Actor, proposal: Proposal, reason: str) -> None:
    proposal.rolled_back_at = timezone.now()
    records.save(actor, proposal, "rolled_back", note=reason or None)
