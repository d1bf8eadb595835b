"""Getting an approved action to its executor.

One job serves each kind, so an executor that hangs holds one worker thread however many actions wait for it.
"""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from audit.services.posting import Attempt, post
from core.actors import Actor, Role
from core.errors import Forbidden, InvalidTransition, PawlError
from core.jobs import Again, enqueue, job
from core.shapes import SnakeShape
from core.signing import webhook_headers
from core.writes import locked, write
from proposals.models import Proposal
from proposals.models.actions import ActionKind, Execution
from proposals.services import outcomes, records

PAUSES = (1, 2, 5, 15, 60, 300, 900)
# Any other 4xx is a refusal that the same request would meet again.
WORTH_REPEATING = frozenset([408, 409, 425, 429])


class Order(SnakeShape):
    """What an executor receives."""

    id: UUID
    kind: str
    payload: Any
    reasoning: str
    workspace_id: UUID
    project_id: UUID | None
    created_by_task: str | None
    reviewed_by: str
    reviewed_at: datetime | None


def owe(proposal: Proposal, kind: ActionKind) -> None:
    Execution.objects.create(proposal=proposal, kind=kind)
    enqueue(deliver_due, kind.pk)


def _owed(kind_id: str) -> QuerySet[Execution]:
    return Execution.objects.filter(kind=UUID(kind_id), status=Execution.Status.PENDING)


def _give_up(kind_id: str, error: str) -> None:
    _owed(kind_id).update(status=Execution.Status.FAILED, error=error)


@job("actions.deliver", on_give_up=_give_up)
def deliver_due(kind_id: str) -> Again | None:
    execution = _owed(kind_id).select_related("kind", "proposal").order_by("due_at").first()
    if execution is None:
        return None
    if (wait := (execution.due_at - timezone.now()).total_seconds()) > 0:
        return Again(wait)
    _settle(execution, _send(execution.kind, execution.proposal))
    return Again()


def _send(kind: ActionKind, proposal: Proposal) -> Attempt:
    if not kind.executor_url:
        return Attempt(error="This kind no longer has an executor.")
    order = Order(
        id=proposal.pk,
        kind=proposal.kind,
        payload=proposal.payload,
        reasoning=proposal.reasoning,
        workspace_id=proposal.tenant_id,
        project_id=proposal.project_id,
        created_by_task=proposal.task_id or None,
        reviewed_by=proposal.reviewed_by,
        reviewed_at=proposal.reviewed_at,
    )
    key, body = str(proposal.pk), msgspec.json.encode(order)
    headers = {**webhook_headers(kind.secret, key, body), "idempotency-key": key}
    return post(kind.executor_url, body, headers, kind.executor_host)


def _settle(execution: Execution, attempt: Attempt) -> None:
    actor = Actor.system(execution.tenant_id)
    with locked(actor.tenant_id):
        execution.refresh_from_db()
        if execution.status != Execution.Status.PENDING:
            return
        execution.attempts, execution.error = execution.attempts + 1, attempt.error or ""
        is_refused = attempt.status is not None and attempt.status < 500 and attempt.status not in WORTH_REPEATING
        if attempt.error is None:
            execution.status = Execution.Status.DELIVERED
            outcomes.mark_applied(actor, execution.proposal)
        elif is_refused or execution.failures >= len(PAUSES):
            execution.status = Execution.Status.FAILED
            records.save(actor, execution.proposal, "delivery_failed", note=attempt.error, attempts=execution.attempts)
        else:
            pause = max(PAUSES[execution.failures], min(attempt.retry_after or 0, PAUSES[-1]))
            execution.due_at = timezone.now() + timedelta(seconds=pause)
        execution.failures += bool(attempt.error)
        execution.save()


def retry_refusal(actor: Actor, proposal: Proposal) -> PawlError | None:
    if not actor.has(Role.REVIEWER):
        return Forbidden("Retrying needs the reviewer role.")
    if not Execution.objects.filter(proposal=proposal, status__in=["pending", "failed"]).exclude(error="").exists():
        return InvalidTransition("It has no failed delivery to retry.")
    return None


@write(Role.REVIEWER)
def retry(actor: Actor, proposal: Proposal) -> None:
    """Sends the approved payload again now, under the same key, to where its kind's executor now is."""
    proposal.refresh_from_db()
    if error := retry_refusal(actor, proposal):
        raise error
    execution = proposal.execution
    execution.status, execution.failures, execution.due_at = Execution.Status.PENDING, 0, timezone.now()
    execution.save()
    enqueue(deliver_due, execution.kind_id)
    records.save(actor, proposal, "delivery_retried")


def cancel_refusal(actor: Actor, proposal: Proposal) -> PawlError | None:
    if not actor.has(Role.REVIEWER):
        return Forbidden("Cancelling needs the reviewer role.")
    if not _is_outstanding(proposal):
        return InvalidTransition("Only an approved action that has not been carried out can be cancelled.")
    if Execution.objects.filter(proposal=proposal, status=Execution.Status.PENDING).exists():
        return InvalidTransition("It may be on its way to the executor. It can be cancelled once delivery has failed.")
    return None


@write(Role.REVIEWER)
def cancel(actor: Actor, proposal: Proposal, reason: str = "") -> None:
    proposal.refresh_from_db()
    if error := cancel_refusal(actor, proposal):
        raise error
    Execution.objects.filter(proposal=proposal).update(status=Execution.Status.CANCELLED)
    outcomes.close(actor, proposal, Proposal.Closed.WITHDRAWN, reason)


@write(Role.MEMBER)
def report_applied(actor: Actor, proposal: Proposal) -> None:
    """For a kind without an executor: whoever proposed the action says that they have carried it out."""
    proposal.refresh_from_db()
    if actor.ref != proposal.author:
        actor.require(Role.REVIEWER)
    if not _is_outstanding(proposal) or Execution.objects.filter(proposal=proposal).exists():
        raise InvalidTransition("Only an approved action that has no executor can be reported as applied, and once.")
    outcomes.mark_applied(actor, proposal)


def _is_outstanding(proposal: Proposal) -> bool:
    return (
        proposal.family == "action" and bool(proposal.reviewed_at) and not (proposal.applied_at or proposal.closed_as)
    )
