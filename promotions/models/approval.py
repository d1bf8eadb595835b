from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Project, ScopedModel
from core.actors import ROLE_CHOICES
from core.models import JsonText, by_age


class Approval(ScopedModel):
    """One request for a decision on a proposal of any kind."""

    STATUSES = {"approve": "approved", "reject": "rejected", "escalate": "escalated", "withdraw": "withdrawn"}

    proposal_id = models.UUIDField(db_index=True)
    project = models.ForeignKey(Project, models.PROTECT, null=True, related_name="+", db_index=False)
    required_role = models.CharField(max_length=10, choices=ROLE_CHOICES)
    requested_by = models.CharField(max_length=250)
    barred = JsonText(help_text="Who wrote the change or asked for it, and so may not decide it.")
    basis = JsonText(help_text="What the approval is for. If any of it moves, nothing is applied.")
    expires_at = models.DateTimeField()
    escalated_from = models.OneToOneField("self", models.PROTECT, null=True, related_name="escalated_to")

    decision = models.CharField(max_length=10, default="")
    note = models.TextField(default="")
    decided_at = models.DateTimeField(null=True)
    decided_by = models.CharField(max_length=250, default="")
    decider_name = models.CharField(max_length=200, default="")
    decider_role = models.CharField(max_length=10, default="")

    class Meta:
        indexes = [
            models.Index(fields=["tenant", "created_at", "id"]),
            models.Index(fields=["expires_at"], condition=Q(decision=""), name="approvals_undecided"),
            by_age("approvals_by_decision", "tenant", "decision"),
            by_age("approvals_by_decider", "tenant", "decided_by"),
            by_age("approvals_by_role", "tenant", "required_role"),
            by_age("approvals_by_project", "project"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=~Q(decision="approve") | Q(decided_by__startswith="user:"), name="only_people_approve"
            )
        ]

    def __str__(self) -> str:
        return f"{self.status} approval {self.pk}"

    @property
    def status(self) -> str:
        if self.decision:
            return self.STATUSES[self.decision]
        return "expired" if self.expires_at <= timezone.now() else "pending"

    @classmethod
    def having_status(cls, status: str) -> Q:
        if status in ("pending", "expired"):
            return Q(decision="", **{f"expires_at__{'gt' if status == 'pending' else 'lte'}": timezone.now()})
        return Q(decision__in=[decision for decision, name in cls.STATUSES.items() if name == status])
