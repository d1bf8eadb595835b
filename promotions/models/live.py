from django.db import models

from accounts.models import ScopedModel
from core.models import JsonText, by_age
from evaluations.models import EvalRun
from promotions.models.approval import Approval
from registry.models import Agent, AgentVersion


class Promotion(ScopedModel):
    """A row of a scope's history: a promotion that was asked for, a rollback or an unpin."""

    class Action(models.TextChoices):
        PROMOTE = "promote"
        ROLLBACK = "rollback"
        UNPIN = "unpin"

    class Outcome(models.TextChoices):
        PENDING = "pending-approval"
        PROMOTED = "promoted"
        REFUSED = "refused"
        REJECTED = "rejected"
        SUPERSEDED = "superseded"

    agent = models.ForeignKey(Agent, models.PROTECT, related_name="+", db_index=False)
    action = models.CharField(max_length=10, choices=Action)
    outcome = models.CharField(max_length=20, choices=Outcome, default=Outcome.PENDING)
    from_version = models.ForeignKey(AgentVersion, models.PROTECT, null=True, related_name="+", db_index=False)
    to_version = models.ForeignKey(AgentVersion, models.PROTECT, null=True, related_name="+")
    # Differs from `from_version`, the scope's own pin, when the scope followed the one above.
    served_before = models.ForeignKey(AgentVersion, models.PROTECT, null=True, related_name="+", db_index=False)
    requested_by = models.CharField(max_length=250)
    requester_name = models.CharField(max_length=200)
    reason = models.TextField(default="")
    eval_run = models.ForeignKey(EvalRun, models.PROTECT, null=True, related_name="promotions")
    without_evidence = models.BooleanField(default=False)
    policy = JsonText(null=True)
    checks = JsonText(default=list)
    approval = models.ForeignKey(Approval, models.PROTECT, null=True, related_name="+", db_index=False)
    resolved_at = models.DateTimeField(null=True)

    project_path = "agent__project_id"

    class Meta:
        indexes = [
            models.Index(fields=["agent", "created_at", "id"]),
            by_age("promotions_by_scope", "agent", "scope_key"),
            models.Index(fields=["tenant", "outcome", "resolved_at", "id"], name="promotions_by_outcome"),
            models.Index(fields=["tenant", "agent", "outcome", "resolved_at", "id"], name="agent_history"),
        ]

    def __str__(self) -> str:
        return f"{self.action} {self.pk}"

    @property
    def status(self) -> str:
        """Needs `approval` selected."""
        if self.outcome == self.Outcome.PENDING and self.approval and self.approval.status == "expired":
            return "expired"
        return self.outcome


class LivePin(ScopedModel):
    agent = models.ForeignKey(Agent, models.PROTECT, related_name="live_pins", db_index=False)
    version = models.ForeignKey(AgentVersion, models.PROTECT, related_name="+")
    promotion = models.ForeignKey(Promotion, models.PROTECT, related_name="+")

    project_path = "agent__project_id"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["agent", "scope_key"], name="one_live_version_per_scope")]
        indexes = [by_age("pins_by_age", "agent"), models.Index(fields=["scope_key"], name="pins_by_scope")]

    def __str__(self) -> str:
        return f"{self.version} for {self.scope_label}"
