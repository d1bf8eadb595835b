from collections.abc import Collection
from functools import cached_property
from uuid import UUID

import msgspec
from django.db import models
from django.db.models import Q

from accounts.models import Project
from core.models import JsonText, TenantModel, by_age
from evaluations.models.suites import Case, Suite, SuiteVersion
from evaluations.options import ComparisonOptions, Plan
from registry.models import Agent, AgentVersion


class EvalRun(TenantModel):
    """The evaluation of a change of any kind. One of kind `judged` compares two agent versions on a test set."""

    class Status(models.TextChoices):
        PENDING = "pending"
        RUNNING = "running"
        COMPLETED = "completed"
        FAILED = "failed"
        CANCELLED = "cancelled"

    JUDGED = "judged"
    UNFINISHED = (Status.PENDING, Status.RUNNING)

    kind = models.CharField(max_length=20, default=JUDGED)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    project = models.ForeignKey(Project, models.PROTECT, null=True, related_name="+")
    agent = models.ForeignKey(Agent, models.PROTECT, null=True, related_name="+")
    candidate = models.ForeignKey(AgentVersion, models.PROTECT, null=True, related_name="+")
    current = models.ForeignKey(AgentVersion, models.PROTECT, null=True, related_name="+")
    suite_version = models.ForeignKey(SuiteVersion, models.PROTECT, null=True, related_name="+")
    options = JsonText(default=dict)
    plan_data = JsonText(default=dict)
    started_by = models.CharField(max_length=250, default="")
    rescore_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    # For a rescore: the run that did the replaying.
    replayed_by = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")

    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    calls = models.PositiveIntegerField(default=0, help_text="Calls made, leaving out the replays that were reused.")
    spent_usd = models.FloatField(null=True, help_text="What those cost. Empty while no cost is known.")
    resumes = models.PositiveIntegerField(default=0)
    stopped_after = models.PositiveIntegerField(null=True, help_text="The cases replayed when it stopped early.")

    summary = JsonText(null=True)
    passed = models.BooleanField(null=True)
    reason = models.TextField(default="")
    error = models.TextField(default="")
    completed_at = models.DateTimeField(null=True)
    cases_removed = models.BooleanField(default=False)

    class Meta:
        indexes = [
            by_age("eval_runs_by_age", "tenant"),
            by_age("eval_runs_by_kind", "tenant", "kind"),
            by_age("eval_runs_by_status", "tenant", "kind", "status"),
            by_age("eval_runs_by_project", "tenant", "kind", "project"),
            by_age("eval_runs_by_agent", "tenant", "kind", "agent"),
            by_age("eval_runs_by_suite", "tenant", "kind", "suite_version"),
            models.Index(fields=["status", "passed", "kind", "tenant"], name="eval_runs_by_outcome"),
        ]

    def __str__(self) -> str:
        return f"Eval run {self.pk}"

    @classmethod
    def within_projects(cls, project_ids: Collection[UUID]) -> Q:
        readable = Suite.objects.filter(project__in=project_ids)
        return Q(project__in=project_ids) & (Q(suite_version=None) | Q(suite_version__suite__in=readable))

    @property
    def is_finished(self) -> bool:
        return self.status not in self.UNFINISHED

    @property
    def answers_id(self) -> UUID:
        """The run under which this one's `CaseAnswers` are stored."""
        return self.replayed_by_id or self.pk

    @cached_property
    def comparison(self) -> ComparisonOptions:
        return msgspec.convert(self.options, ComparisonOptions)

    @cached_property
    def plan(self) -> Plan:
        return msgspec.convert(self.plan_data, Plan)


class Lane(TenantModel):
    """The part of a comparison that one job replays."""

    run = models.ForeignKey(EvalRun, models.CASCADE, related_name="lanes", db_index=False)
    number = models.PositiveIntegerField()
    positions = JsonText(help_text="Its cases, in the order to replay them.")
    width = models.PositiveIntegerField(help_text="The most calls it makes at once.")
    finished = models.BooleanField(default=False)

    project_path = "run__project_id"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_lane_per_number")]

    def __str__(self) -> str:
        return f"{self.run_id}:{self.number}"


class CaseAnswers(TenantModel):
    """Both versions' answers to one case. They are copies, and outlive the stored replays."""

    run = models.ForeignKey(EvalRun, models.CASCADE, related_name="+", db_index=False)
    case = models.ForeignKey(Case, models.PROTECT, related_name="+", db_index=False)
    position = models.PositiveIntegerField()
    answers = JsonText()
    has_errors = models.BooleanField()

    project_path = "run__project_id"

    class Meta:
        verbose_name_plural = "case answers"
        constraints = [models.UniqueConstraint(fields=["run", "position"], name="one_answers_row_per_case")]

    def __str__(self) -> str:
        return f"Answers to case {self.position}"


class CaseResult(TenantModel):
    """One case's scores in a completed comparison."""

    run = models.ForeignKey(EvalRun, models.CASCADE, related_name="results", db_index=False)
    position = models.PositiveIntegerField()
    outcome = models.CharField(max_length=10)
    awaits_judgment = models.BooleanField()
    result = JsonText()

    project_path = "run__project_id"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "position"], name="one_result_per_case")]
        indexes = [
            models.Index(fields=["run", "outcome", "position"], name="results_by_outcome"),
            models.Index(fields=["run", "position"], condition=Q(awaits_judgment=True), name="results_to_judge"),
        ]

    def __str__(self) -> str:
        return f"Result of case {self.position}"
