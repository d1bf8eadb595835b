from datetime import datetime
from uuid import UUID

import django_filters

from accounts.models import Project
from audit import models
from audit.services import channels
from audit.services.channels import ChannelChange, ChannelSpec
from audit.services.posting import Attempt
from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.shapes import Done, Page, Shape, parse

CHANNELS = "/v1/notification-channels"
DELIVERIES = "/v1/notification-deliveries"


class NotificationChannel(Shape):
    id: UUID
    name: str
    kind: str
    destination: str
    events: list[str]
    enabled: bool
    created_at: datetime
    project_id: UUID | None = None


class NotificationDelivery(Shape):
    id: UUID
    channel_id: UUID
    type: str
    status: str
    attempts: list[Attempt]
    created_at: datetime
    proposal_id: str | None = None
    next_attempt_at: datetime | None = None


class DeliveryFilter(django_filters.FilterSet):  # type: ignore[misc]
    channelId = django_filters.UUIDFilter("channel_id")
    status = django_filters.ChoiceFilter(choices=models.Delivery.Status.choices)


def present_channel(row: models.Channel) -> NotificationChannel:
    return NotificationChannel(
        row.pk, row.name, row.kind, row.destination, row.events, row.enabled, row.created_at, row.project_id
    )


def present_delivery(row: models.Delivery) -> NotificationDelivery:
    return NotificationDelivery(
        row.pk,
        row.channel_id,
        row.type,
        row.status,
        parse(row.attempts, list[Attempt]),
        row.created_at,
        proposal_id=row.event.subject_id if row.event else None,
        next_attempt_at=row.due_at if row.status == row.Status.PENDING else None,
    )


class NotificationViewSet(ApiViewSet):
    @endpoint("GET", CHANNELS, "notifications.channels.list", Role.ADMIN)
    def index(self) -> Page[NotificationChannel]:
        return self.page(models.Channel.objects.visible_to(self.actor), present_channel)

    @endpoint("POST", CHANNELS, "notifications.channels.create", Role.ADMIN, status=201)
    def create(self, body: ChannelSpec) -> NotificationChannel:
        """The URL and the secret are stored encrypted and never returned."""
        if body.project_id:
            Project.objects.find(self.actor, pk=body.project_id)
        return present_channel(channels.add_channel(self.actor, body))

    @endpoint("PATCH", CHANNELS + "/{channel_id}", "notifications.channels.update", Role.ADMIN)
    def change(self, channel_id: str, body: ChannelChange) -> NotificationChannel:
        return present_channel(channels.change_channel(self.actor, channel_id, body))

    @endpoint("DELETE", CHANNELS + "/{channel_id}", "notifications.channels.delete", Role.ADMIN)
    def remove(self, channel_id: str) -> Done:
        """Its delivery log goes with it."""
        channels.remove_channel(self.actor, channel_id)
        return Done()

    @endpoint("POST", CHANNELS + "/{channel_id}/test", "notifications.channels.test", Role.ADMIN, status=202)
    def test(self, channel_id: str) -> NotificationDelivery:
        return present_delivery(channels.send_test(self.actor, channel_id))

    @endpoint("GET", DELIVERIES, "notifications.deliveries.list", Role.ADMIN, filters=DeliveryFilter)
    def deliveries(self) -> Page[NotificationDelivery]:
        return self.page(models.Delivery.objects.related("event").visible_to(self.actor), present_delivery)

    @endpoint("POST", DELIVERIES + "/{delivery_id}/retry", "notifications.deliveries.retry", Role.ADMIN, status=202)
    def retry(self, delivery_id: str) -> NotificationDelivery:
        return present_delivery(channels.retry_delivery(self.actor, delivery_id))
