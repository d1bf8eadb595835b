from django.db import models

from core.models import JsonText, TenantModel
from evaluations.models.suites import Case
from registry.models import AgentVersion


class Replay(TenantModel):
    """The outcome of one call about a case, kept so that it is paid for once and can be judged."""

    key = models.CharField(max_length=64, db_index=True, help_text="A digest of everything that was sent.")
    owner = models.CharField(max_length=64, help_text="Who made the call. Nobody else reuses a failure.")
    # Empty for an answer that is only held until its owner has finished.
    case = models.ForeignKey(Case, models.PROTECT, null=True, related_name="+", db_index=False)
    # Empty for those, and for the model judge's calls.
    version = models.ForeignKey(AgentVersion, models.PROTECT, null=True, related_name="+", db_index=False)
    answer = JsonText()

    project_path = "version__agent__project_id"

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], name="replays_by_age"),
            models.Index(fields=["tenant", "owner"], condition=models.Q(case=None), name="replays_held"),
        ]

    def __str__(self) -> str:
        return f"Replay {self.pk}"


class Lease(TenantModel):
    """One holder's part of a runner's or a provider's concurrency."""

    resource = models.UUIDField()
    holder = models.CharField(max_length=80)
    owner = models.CharField(max_length=64)
    wanted = models.PositiveIntegerField()
    held = models.PositiveIntegerField()
    expires_at = models.DateTimeField()

    project_path = None

    class Meta:
        constraints = [models.UniqueConstraint(fields=["resource", "holder"], name="one_lease_per_holder")]

    def __str__(self) -> str:
        return f"{self.held} for {self.holder}"
