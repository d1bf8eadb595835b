from typing import Literal, get_args

from django.db import models
from django.utils import timezone

from audit.models.event import AuditEvent
from core.models import EncryptedField, JsonText, TenantModel, by_age

EventType = Literal[
    "proposal.review_needed", "proposal.decided", "proposal.applied", "proposal.rolled_back", "live.rolled_back"
]
EVENT_TYPES: tuple[EventType, ...] = get_args(EventType)


class Channel(TenantModel):
    """Where notifications go."""

    class Kind(models.TextChoices):
        WEBHOOK = "webhook"
        SLACK = "slack"
        EMAIL = "email"

    name = models.CharField(max_length=200)
    kind = models.CharField(max_length=10, choices=Kind)
    # Whoever knows a chat webhook's URL can post to it, so only its host is ever shown.
    url = EncryptedField(default="")
    secret = EncryptedField(default="")
    recipients = JsonText(default=list)
    destination = models.TextField()
    events = JsonText(default=list)
    project_id = models.UUIDField(null=True, blank=True)
    enabled = models.BooleanField(default=True)

    class Meta:
        verbose_name = "notification channel"

    def __str__(self) -> str:
        return self.name


class Delivery(TenantModel):
    """One message owed to one channel, written with the event that it announces. A test message has no event."""

    class Status(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        FAILED = "failed"

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="deliveries")
    event = models.ForeignKey(AuditEvent, models.PROTECT, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    due_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveSmallIntegerField(default=0)
    attempts = JsonText(default=list)

    project_path = "channel__project_id"

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(fields=["channel", "due_at"], condition=models.Q(status="pending"), name="deliveries_owed"),
            models.Index(fields=["tenant", "created_at"]),
            by_age("deliveries_by_channel", "channel"),
            by_age("deliveries_by_status", "tenant", "status"),
        ]

    def __str__(self) -> str:
        return f"{self.type} ({self.status})"

    @property
    def type(self) -> str:
        return self.event.action if self.event else "test"
