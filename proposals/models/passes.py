from collections.abc import Collection
from functools import cached_property
from typing import Any
from uuid import UUID

import msgspec
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import ScopedModel
from core.models import JsonText, TenantModel
from evaluations.models import EvalRun, Suite, SuiteVersion
from proposals.models.proposal import Proposal
from proposals.passes.specs import PassOptions, ScheduleSpec
from registry.models import Agent, AgentVersion

UNPRICED = "The cost of some calls is unknown, so only the candidate budget limits them."


class ImprovementSchedule(TenantModel):
    agent = models.OneToOneField(Agent, models.PROTECT, related_name="+")
    spec_data = JsonText()
    counted_until = models.DateTimeField(default=timezone.now, help_text="Judgments after this are new.")
    fired_at = models.DateTimeField(null=True)
    problem = models.TextField(default="", help_text="Why it started no pass when it last fired.")

    project_path = "agent__project_id"

    def __str__(self) -> str:
        return f"Improvement schedule of {self.agent}"

    @property
    def spec(self) -> ScheduleSpec:
        return msgspec.convert(self.spec_data, ScheduleSpec)


class ImprovementPass(ScopedModel):
    class Status(models.TextChoices):
        RUNNING = "running"
        COMPLETED = "completed"
        FAILED = "failed"
        CANCELLED = "cancelled"

    from_version = models.ForeignKey(AgentVersion, models.PROTECT, related_name="+")
    suite_version = models.ForeignKey(SuiteVersion, models.PROTECT, related_name="+")
    options_data = JsonText()
    seed = models.PositiveIntegerField()
    requested_by = models.CharField(max_length=250)
    schedule_id = models.UUIDField(null=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)

    waiting_for = models.ForeignKey(EvalRun, models.PROTECT, null=True, related_name="+", db_index=False)
    # These two leave out the run it is waiting for.
    settled_calls = models.PositiveIntegerField(default=0)
    settled_usd = models.FloatField(default=0)
    has_unpriced_calls = models.BooleanField(default=False)
    budget_ended_search = models.BooleanField(default=False)

    proof = models.ForeignKey(EvalRun, models.PROTECT, null=True, related_name="+", db_index=False)
    proved_number = models.PositiveIntegerField(null=True, help_text="The entrant that was tried on the hold-out.")
    hold_out_use = models.PositiveIntegerField(null=True)
    proposal = models.ForeignKey(Proposal, models.PROTECT, null=True, related_name="+")
    reason = models.TextField(default="")
    updated_at = models.DateTimeField(auto_now=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "improvement passes"
        indexes = [models.Index(fields=["tenant", "created_at", "id"], name="passes_by_age")]

    def __str__(self) -> str:
        return f"Improvement pass {self.pk}"

    @classmethod
    def within_projects(cls, project_ids: Collection[UUID]) -> Q:
        return (
            Q(from_version__agent__project__in=project_ids)
            & Q(suite_version__suite__in=Suite.objects.filter(project__in=project_ids))
            & (Q(scope_project=None) | Q(scope_project__in=project_ids))
        )

    @cached_property
    def options(self) -> PassOptions:
        return msgspec.convert(self.options_data, PassOptions)

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def outcome(self) -> str | None:
        if self.status == self.Status.COMPLETED:
            return "proposed" if self.proposal_id else "nothing-found"
        return "failed" if self.status == self.Status.FAILED else None

    @property
    def candidates_evaluated(self) -> int:
        return sum(bool(entrant.number and entrant.run_id) for entrant in self.entrants.all())

    @property
    def cost_note(self) -> str | None:
        return UNPRICED if self.has_unpriced_calls else None

    @property
    def verdict(self) -> dict[str, Any] | None:
        """The proof's, once it has one."""
        return self.proof.summary["verdict"] if self.proof and self.proof.summary else None

    @property
    def calls(self) -> int:
        return self.settled_calls + (self.waiting_for.calls if self.waiting_for else 0)

    @property
    def spent_usd(self) -> float:
        return self.settled_usd + ((self.waiting_for.spent_usd or 0) if self.waiting_for else 0)


class PassSplit(TenantModel):
    """A pass's cases, in the order in which it replays them."""

    improvement_pass = models.OneToOneField(ImprovementPass, models.CASCADE, related_name="split")
    search = JsonText(help_text="Each case as its position and its id.")
    hold_out = JsonText()
    corrections = models.PositiveIntegerField(help_text="This many search cases, the first, bind the verdict.")
    hold_out_marks = JsonText(help_text="A hash of each hold-out input, by which a later pass knows them.")

    project_path = "improvement_pass__from_version__agent__project_id"

    def __str__(self) -> str:
        return f"Split of {self.improvement_pass_id}"


class PassEntrant(TenantModel):
    """One content that a pass tried on its search cases. Number 0 is the version as it is."""

    improvement_pass = models.ForeignKey(ImprovementPass, models.CASCADE, related_name="entrants", db_index=False)
    number = models.PositiveIntegerField()
    block_id = models.CharField(max_length=128)
    content = JsonText(help_text="A settings block's values, or a template.")
    changed = JsonText(default=dict)
    shown_judgments = JsonText(default=list)
    hypothesis = models.TextField(default="")
    refused = JsonText(default=list)
    failed = models.TextField(default="")

    run = models.ForeignKey(EvalRun, models.PROTECT, null=True, related_name="+", db_index=False)
    scores = JsonText(default=dict, help_text="By place among the search cases, as are the costs.")
    costs = JsonText(default=dict)
    cases = models.PositiveIntegerField(default=0)
    score = models.FloatField(null=True)
    usd_per_case = models.FloatField(default=0)
    # The whole pass's, when this was last measured.
    calls_by_then = models.PositiveIntegerField(default=0)
    usd_by_then = models.FloatField(default=0)

    project_path = "improvement_pass__from_version__agent__project_id"

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["improvement_pass", "number"], name="one_entrant_per_number")]

    def __str__(self) -> str:
        return f"Candidate {self.number}"

    @property
    def is_out(self) -> bool:
        return bool(self.refused or self.failed)

    @property
    def changes(self) -> list[tuple[str, Any]]:
        """For templates, where a setting called `items` would hide the method."""
        return list(self.changed.items())
