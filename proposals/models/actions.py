from urllib.parse import urlsplit

from django.db import models
from django.db.models import Q
from django.utils import timezone

from core.models import EncryptedField, JsonText, TenantModel
from proposals.models.proposal import Proposal


class ActionKind(TenantModel):
    """A kind of action that a tenant defined."""

    name = models.CharField(max_length=128)
    title = models.CharField(max_length=200, default="")
    schema = JsonText()
    # Its path or query may be a key, so only the host is ever shown.
    executor_url = EncryptedField(default="")
    secret = EncryptedField(default="")

    project_path = None

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "name"], name="one_action_kind_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def executor_host(self) -> str:
        return urlsplit(self.executor_url).netloc


class Execution(TenantModel):
    """The delivery of an approved action to its kind's executor."""

    class Status(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        FAILED = "failed"
        CANCELLED = "cancelled"

    proposal = models.OneToOneField(Proposal, models.PROTECT, related_name="execution")
    kind = models.ForeignKey(ActionKind, models.PROTECT, related_name="+", db_index=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    failures = models.PositiveIntegerField(default=0, help_text="Since it was approved or last retried by hand.")
    error = models.TextField(default="", help_text="Why the last attempt failed.")

    project_path = "proposal__project_id"

    class Meta:
        indexes = [models.Index(fields=["kind", "due_at"], condition=Q(status="pending"), name="executions_owed")]

    def __str__(self) -> str:
        return f"{self.status} delivery of {self.proposal_id}"
