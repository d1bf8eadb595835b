from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Project, ScopedModel
from core.models import JsonText, TenantModel, by_age
from evaluations.models import EvalRun
from promotions.models import Approval, Promotion
from registry.models import Agent


def _rare_index(status: str, *columns: str, **condition: object) -> models.Index:
    """Without one, finding a page in a status that few proposals have would read them all."""
    return by_age(f"proposals_{status}", "tenant", *columns, **condition)


def _board_index(name: str, *columns: str, **condition: object) -> models.Index:
    return by_age(f"board_{name}", "tenant", *columns, asked_at__isnull=False, **condition)


class Proposal(ScopedModel):
    """A change of any kind. It stores what happened to it and when; proposals.status derives where it stands."""

    class Closed(models.TextChoices):
        REJECTED = "rejected"
        QUARANTINED = "quarantined"
        WITHDRAWN = "withdrawn"
        SUPERSEDED = "superseded"

    family = models.CharField(max_length=20, help_text="The registered kind that handles it.")
    kind = models.CharField(max_length=128, help_text="Its kind as the board shows it.")
    project = models.ForeignKey(Project, models.PROTECT, null=True, related_name="+", db_index=False)
    title = models.CharField(max_length=200)
    payload = JsonText()
    reasoning = models.TextField(default="")
    search_text = models.TextField(default="")
    author = models.CharField(max_length=250)
    author_name = models.CharField(max_length=200)
    task_id = models.CharField(max_length=200, default="")
    target_id = models.UUIDField(null=True, help_text="What it changes, where the kind has one such thing.")

    agent = models.ForeignKey(Agent, models.PROTECT, null=True, related_name="+", db_index=False)
    eval_run = models.ForeignKey(EvalRun, models.PROTECT, null=True, related_name="proposals", db_index=False)
    promotion = models.ForeignKey(Promotion, models.PROTECT, null=True, related_name="proposals", db_index=False)
    approval = models.ForeignKey(Approval, models.PROTECT, null=True, related_name="+", db_index=False)

    updated_at = models.DateTimeField(default=timezone.now)
    asked_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)
    reviewed_at = models.DateTimeField(null=True)
    reviewed_by = models.CharField(max_length=250, default="")
    applied_at = models.DateTimeField(null=True)
    rolled_back_at = models.DateTimeField(null=True)
    closed_as = models.CharField(max_length=12, choices=Closed, default="")
    closed_at = models.DateTimeField(null=True)
    closed_by = models.CharField(max_length=250, default="")
    closed_reason = models.TextField(default="")

    class Meta:
        indexes = [
            models.Index(fields=["tenant", "created_at", "id"]),
            models.Index(fields=["agent", "created_at", "id"]),
            # Without the empty ones, which SQLite would take to be as few as those of any other value.
            models.Index(fields=["eval_run"], condition=Q(eval_run__isnull=False), name="proposals_of_run"),
            models.Index(fields=["promotion"], condition=Q(promotion__isnull=False), name="proposals_of_promotion"),
            by_age("proposals_by_scope", "tenant", "scope_key", "family"),
            models.Index(fields=["tenant", "closed_as", "created_at", "id"]),
            models.Index(fields=["tenant", "family", "created_at", "id"]),
            models.Index(fields=["tenant", "kind", "created_at", "id"]),
            _rare_index("rolled_back", "family", rolled_back_at__isnull=False),
            by_age("proposals_by_author", "tenant", "author"),
            _rare_index("unrequested", "family", promotion=None, applied_at=None),
            _rare_index("unapplied", applied_at=None),
            _rare_index("unapplied_by_family", "family", applied_at=None),
            _rare_index("refused", "family", promotion__isnull=False, approval=None, applied_at=None),
            _rare_index("drafted", family="block", promotion=None, eval_run=None, closed_as__in=["", "superseded"]),
            _board_index("by_age"),
            _board_index("by_task", "task_id"),
            _board_index("by_kind", "kind"),
            _board_index("by_review", "reviewed_at"),
            _board_index("by_application", "applied_at"),
            _board_index("by_deadline", "closed_as", "expires_at", reviewed_at=None),
            # With `closed_as` in the key too: SQLite prefers any index that matches one more column, however large.
            _rare_index("unasked", "closed_as", asked_at=None, closed_as=""),
            _board_index("undecided", "closed_as", closed_as="", reviewed_at=None),
            _board_index("approved", "closed_as", closed_as="", reviewed_at__isnull=False, applied_at=None),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(applied_at=None) | Q(closed_as=""), name="applied_or_closed_not_both"),
            models.CheckConstraint(
                condition=Q(applied_at=None) | Q(reviewed_at__isnull=False), name="applied_only_after_review"
            ),
        ]

    def __str__(self) -> str:
        return self.title


class Comment(TenantModel):
    proposal = models.ForeignKey(Proposal, models.PROTECT, related_name="comments")
    author = models.CharField(max_length=250)
    author_name = models.CharField(max_length=200)
    text = models.TextField()

    project_path = "proposal__project_id"
