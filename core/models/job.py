from django.db import models
from django.utils import timezone

from core.models.base import Tenant


class Job(models.Model):
    """Work that is owed. The row goes when the work is done."""

    tenant = models.ForeignKey(Tenant, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=100)
    key = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    lease = models.UUIDField(null=True)
    leased_until = models.DateTimeField(null=True)
    # Rises each time the job is asked for, so that a request made while it runs is not lost.
    requests = models.PositiveIntegerField(default=1)
    failures = models.PositiveIntegerField(default=0)
    starts = models.PositiveIntegerField(default=0, help_text="Since a piece last ended, well or badly.")
    last_error = models.TextField(default="")
    given_up_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "key"], name="one_job_per_name_and_key")]
        indexes = [models.Index(fields=["name", "tenant", "due_at"], name="jobs_in_line")]

    def __str__(self) -> str:
        return f"{self.name}({self.key})"
