from collections.abc import Collection
from uuid import UUID

from django.db import models
from django.db.models import Q

from accounts.models import Project
from core.models import JsonText, TenantModel, by_age
from registry.models import Agent, Provider

JUDGED = Q(first_judged_at__isnull=False)


class Run(TenantModel):
    """What an agent did, as its owner recorded it; or the copy of a replay that someone has judged."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="+", db_index=False)
    agent = models.ForeignKey(Agent, models.PROTECT, related_name="+", db_index=False)
    agent_version = models.CharField(max_length=32)
    segments = JsonText(default=list)
    input = JsonText()
    output = JsonText()
    cost_usd = models.FloatField(null=True)
    replay_of = models.UUIDField(null=True, help_text="The key of the case that was replayed.")
    first_judged_at = models.DateTimeField(null=True)
    import_key = models.CharField(max_length=64, null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["agent", "import_key"], name="one_run_per_import_key")]
        indexes = [
            models.Index(fields=["tenant", "created_at", "id"], name="runs_by_age"),
            models.Index(fields=["agent", "first_judged_at"], name="runs_by_first_judgment"),
            models.Index(fields=["agent", "replay_of", "first_judged_at", "id"], name="recorded_runs_by_judgment"),
            models.Index(fields=["agent", "replay_of", "created_at"], name="judged_replays_by_case"),
            models.Index(fields=["tenant", "project"], condition=JUDGED, name="judged_runs_by_project"),
            models.Index(fields=["tenant", "agent_version"], condition=JUDGED, name="judged_runs_by_version"),
        ]

    def __str__(self) -> str:
        return f"Run {self.pk}"


class JudgeClass(TenantModel):
    """A kind of judge and its weight. One with a provider is the model judge."""

    name = models.CharField(max_length=100)
    project = models.ForeignKey(Project, models.PROTECT, null=True, related_name="+")
    agent = models.ForeignKey(Agent, models.PROTECT, null=True, related_name="+")
    weight = models.FloatField()
    description = models.TextField(default="")
    assertable_by = JsonText(null=True)
    provider = models.ForeignKey(Provider, models.PROTECT, null=True, related_name="+")
    model = models.CharField(max_length=200, default="")
    updated_at = models.DateTimeField(auto_now=True)
    unregistered_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "judge classes"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def within_projects(cls, project_ids: Collection[UUID]) -> Q:
        return Q(project=None) | Q(project__in=project_ids)


class Judgment(TenantModel):
    run = models.ForeignKey(Run, models.PROTECT, related_name="judgments")
    item_key = models.CharField(max_length=400)
    item = JsonText(help_text="The item as the judge named it.")
    pointer = models.TextField(help_text="Where that item is in the output.")
    verdict = models.CharField(max_length=3, choices=[("yes", "yes"), ("no", "no")])
    reason = models.TextField(default="")
    correction = JsonText(null=True)
    judge_class = models.ForeignKey(JudgeClass, models.PROTECT, null=True, related_name="+")
    restricted = models.BooleanField(default=False)
    asserted_by = models.CharField(max_length=250)
    participant_id = models.CharField(max_length=200, default="")
    unregistered_at = models.DateTimeField(null=True)
    superseded_by = models.UUIDField(null=True)

    project_path = "run__project_id"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["run", "item_key", "asserted_by", "participant_id"],
                condition=Q(unregistered_at=None),
                name="one_live_judgment_per_judge",
            )
        ]
        indexes = [
            models.Index(fields=["tenant", "created_at", "id"], name="judgments_by_age"),
            by_age("judgments_by_participant", "tenant", "participant_id"),
            by_age("judgments_by_class", "judge_class"),
        ]

    def __str__(self) -> str:
        return f"{self.verdict} on {self.item_key}"
