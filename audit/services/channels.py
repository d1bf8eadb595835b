"""Setting up where notifications go."""

from typing import Annotated, Literal
from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils import timezone
from msgspec import Meta

from audit.models import Channel, Delivery
from audit.models.notifications import EVENT_TYPES, EventType
from audit.services.outbox import owe, send_due
from audit.services.trail import record
from core.actors import Actor, Role
from core.addresses import AddressPolicy
from core.errors import Conflict, Invalid
from core.jobs import enqueue
from core.shapes import Name, Shape, Url
from core.signing import WebhookSecret
from core.writes import write

MAX_CHANNELS = 50
FIELDS_OF_KIND = {"webhook": {"url", "secret"}, "slack": {"url"}, "email": {"to"}}

Events = Annotated[list[EventType], Meta(min_length=1, max_length=len(EVENT_TYPES))]


class ChannelSpec(Shape):
    """A webhook takes `url` and `secret`, Slack takes `url`, and email takes `to`."""

    name: Name
    kind: Literal["webhook", "slack", "email"]
    url: Url | None = None
    secret: WebhookSecret | None = None
    to: Annotated[list[Name], Meta(min_length=1, max_length=50)] | None = None
    events: Events | None = None
    project_id: UUID | None = None


class ChannelChange(Shape):
    name: Name | None = None
    events: Events | None = None
    enabled: bool | None = None
    secret: WebhookSecret | None = None


@write(Role.ADMIN)
def add_channel(actor: Actor, spec: ChannelSpec) -> Channel:
    """The caller has checked that the project exists."""
    if not actor.can_read(spec.project_id):
        actor.require_tenant_admin()
    for field in ("url", "secret", "to"):
        needed = field in FIELDS_OF_KIND[spec.kind]
        if needed == (getattr(spec, field) is None):
            raise Invalid(f"/{field}", f"a channel of kind {spec.kind} {'needs' if needed else 'does not take'} it")
    if Channel.objects.count() >= MAX_CHANNELS:
        raise Conflict(f"A tenant can have {MAX_CHANNELS} notification channels. Remove one first.")
    channel = Channel.objects.create(
        name=spec.name,
        kind=spec.kind,
        url=spec.url or "",
        secret=spec.secret or "",
        recipients=spec.to or [],
        destination=_host(spec.url) if spec.url else _addresses(spec.to or []),
        events=list(spec.events or EVENT_TYPES),
        project_id=spec.project_id,
    )
    host = channel.destination if spec.url else None
    record(actor, "channel.added", channel, channel.project_id, name=channel.name, kind=channel.kind, host=host)
    return channel


def _host(url: str) -> str:
    AddressPolicy(settings.PAWL_OUTBOUND_ALLOW).check_url(url)
    return urlsplit(url).netloc


def _addresses(recipients: list[str]) -> str:
    if not settings.PAWL_SENDS_EMAIL:
        raise Invalid("/kind", "this server sends no email until an operator sets EMAIL_URL")
    for index, address in enumerate(recipients):
        try:
            validate_email(address)
        except ValidationError:
            raise Invalid(f"/to/{index}", f"{address!r} is not an email address") from None
    return ", ".join(recipients)


@write(Role.ADMIN)
def change_channel(actor: Actor, channel_id: UUID | str, change: ChannelChange) -> Channel:
    channel = Channel.objects.find(actor, pk=channel_id)
    if change.secret and channel.kind != Channel.Kind.WEBHOOK:
        raise Invalid("/secret", "only a webhook has one")
    changed = [field for field in change.__struct_fields__ if getattr(change, field) is not None]
    for field in changed:
        setattr(channel, field, getattr(change, field))
    channel.save()
    if change.enabled:
        enqueue(send_due, channel.pk)
    record(
        actor, "channel.changed", channel, channel.project_id, name=channel.name, fields=changed, enabled=change.enabled
    )
    return channel


@write(Role.ADMIN)
def remove_channel(actor: Actor, channel_id: UUID | str) -> None:
    channel = Channel.objects.find(actor, pk=channel_id)
    record(actor, "channel.removed", channel, channel.project_id, name=channel.name)
    channel.delete()


@write(Role.ADMIN)
def send_test(actor: Actor, channel_id: UUID | str) -> Delivery:
    channel = _switched_on(Channel.objects.find(actor, pk=channel_id))
    record(actor, "channel.tested", channel, channel.project_id, name=channel.name)
    return owe(channel, None)


@write(Role.ADMIN)
def retry_delivery(actor: Actor, delivery_id: UUID | str) -> Delivery:
    """Sends it now, under the same message id, with all its retries afresh."""
    delivery = Delivery.objects.related("channel", "event").find(actor, pk=delivery_id)
    if delivery.status == Delivery.Status.DELIVERED:
        raise Conflict("This message was delivered.")
    channel = _switched_on(delivery.channel)
    delivery.status, delivery.failures, delivery.due_at = Delivery.Status.PENDING, 0, timezone.now()
    delivery.save(update_fields=["status", "failures", "due_at"])
    enqueue(send_due, channel.pk)
    record(actor, "delivery.retried", delivery, channel.project_id, name=channel.name)
    return delivery


def _switched_on(channel: Channel) -> Channel:
    if not channel.enabled:
        raise Conflict(f"{channel.name} is paused. Resume it first.")
    return channel
