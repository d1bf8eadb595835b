"""Messages are owed in the transaction that causes them, and sent by one job for each channel.

So a receiver that hangs holds one worker thread, however many messages wait for it.
"""

from datetime import timedelta

from django.utils import timezone

from audit.models import AuditEvent, Channel, Delivery
from audit.models.notifications import EVENT_TYPES
from audit.services.posting import Attempt
from audit.services.sending import send
from audit.services.trail import record
from core.actors import Actor
from core.jobs import Again, enqueue, job
from core.shapes import plain
from core.tenancy import tenant_scope
from core.writes import locked, remove_in_pieces

PAUSES = (5, 30, 5 * 60, 30 * 60, 2 * 3600, 5 * 3600, 10 * 3600)
ATTEMPTS_KEPT = 20
KEEP_DELIVERIES = timedelta(days=30)
GONE = 410


def announce(event: AuditEvent) -> None:
    if event.action not in EVENT_TYPES:
        return
    with tenant_scope(event.tenant_id):
        # Without the encrypted fields: a channel that cannot be read must not stop a release.
        for channel in Channel.objects.filter(enabled=True).only("events", "project_id"):
            if event.action in channel.events and channel.project_id in (None, event.project_id):
                owe(channel, event)
                if event.action == "proposal.rolled_back":
                    _drop_pin_message(channel, event)


def _drop_pin_message(channel: Channel, event: AuditEvent) -> None:
    """Rolling back a proposal has just moved its pin, in this transaction. One message tells both."""
    before = AuditEvent.objects.only("action", "request_id").get(seq=event.seq - 1)
    if (before.action, before.request_id) == ("live.rolled_back", event.request_id):
        Delivery.objects.filter(event=before, channel=channel).delete()


def owe(channel: Channel, event: AuditEvent | None) -> Delivery:
    delivery = Delivery.objects.create(channel=channel, event=event)
    enqueue(send_due, channel.pk)
    return delivery


@job("audit.send_notifications")
def send_due(channel_id: str) -> Again | None:
    owed = Delivery.objects.related("channel", "event", "tenant").filter(
        channel_id=channel_id, channel__enabled=True, status=Delivery.Status.PENDING
    )
    if (delivery := owed.order_by("due_at").first()) is None:
        return None
    if (wait := (delivery.due_at - timezone.now()).total_seconds()) > 0:
        return Again(wait)
    _log(delivery, send(delivery))
    return Again()


def _log(delivery: Delivery, attempt: Attempt) -> None:
    status, due_at = Delivery.Status.DELIVERED, delivery.due_at
    if attempt.error and (attempt.status == GONE or delivery.failures == len(PAUSES)):
        status = Delivery.Status.FAILED
    elif attempt.error:
        pause = max(PAUSES[delivery.failures], min(attempt.retry_after or 0, PAUSES[-1]))
        status, due_at = Delivery.Status.PENDING, timezone.now() + timedelta(seconds=pause)
    Delivery.objects.filter(pk=delivery.pk).update(
        status=status,
        due_at=due_at,
        failures=delivery.failures + bool(attempt.error),
        attempts=[*delivery.attempts, plain(attempt)][-ATTEMPTS_KEPT:],
    )
    if attempt.status == GONE:
        _pause(delivery.channel)


def _pause(channel: Channel) -> None:
    """410 is how a receiver unsubscribes."""
    with locked(channel.tenant_id):
        if Channel.objects.filter(pk=channel.pk, enabled=True).update(enabled=False):
            actor = Actor.system(channel.tenant_id)
            record(actor, "channel.changed", channel, channel.project_id, name=channel.name, enabled=False, status=GONE)


def forget_old_deliveries() -> None:
    remove_in_pieces(Delivery.objects.filter(created_at__lt=timezone.now() - KEEP_DELIVERIES))
