from functools import cached_property

import msgspec
from django.db import models

from accounts.models import Project
from core.models import JsonText, TenantModel, by_age
from evaluations.specs import CaseContent


class Suite(TenantModel):
    """A test set."""

    name = models.CharField(max_length=128)
    project = models.ForeignKey(Project, models.PROTECT, related_name="+")
    latest = models.ForeignKey("SuiteVersion", models.PROTECT, null=True, related_name="+")

    class Meta:
        verbose_name = "eval suite"
        constraints = [models.UniqueConstraint(fields=["tenant", "name"], name="one_suite_per_name")]
        indexes = [by_age("suites_by_age", "tenant")]

    def __str__(self) -> str:
        return self.name


class SuiteVersion(TenantModel):
    suite = models.ForeignKey(Suite, models.PROTECT, related_name="versions")
    version = models.CharField(max_length=32)
    description = models.TextField(default="")
    source = JsonText(default=dict, help_text="How the cases were chosen.")
    case_count = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)
    has_rubrics = models.BooleanField()
    author = models.CharField(max_length=250)

    project_path = "suite__project_id"

    class Meta:
        verbose_name = "eval suite version"
        constraints = [models.UniqueConstraint(fields=["suite", "version"], name="one_suite_version_per_number")]

    def __str__(self) -> str:
        return f"{self.suite.name} {self.version}"


class Case(TenantModel):
    suite_version = models.ForeignKey(SuiteVersion, models.PROTECT, related_name="cases", db_index=False)
    position = models.PositiveIntegerField()
    # The `caseId`. It stays the same from one version of the test set to the next.
    key = models.UUIDField()
    data = JsonText()
    has_a_no = models.BooleanField()
    is_correction = models.BooleanField()

    project_path = "suite_version__suite__project_id"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["suite_version", "position"], name="one_case_per_position")]

    def __str__(self) -> str:
        return f"Case {self.key}"

    @cached_property
    def content(self) -> CaseContent:
        return msgspec.convert(self.data, CaseContent)
