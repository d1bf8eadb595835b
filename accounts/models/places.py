from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db import models
from django.db.models import Q

from accounts.scopes import OrgScope, Scope, SegmentScope, covering, project_of, read_scope, scope_key
from core.models import JsonText, TenantModel
from core.shapes import plain


class Org(TenantModel):
    name = models.CharField(max_length=200)
    slug = models.CharField(max_length=128)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "slug"], name="one_org_per_slug")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def within_projects(cls, project_ids: Collection[UUID]) -> Q:
        return Q(pk__in=Project.objects.filter(pk__in=project_ids).values("org_id"))


class Project(TenantModel):
    # Fixed at creation: moving a project would change what is live in it without a promotion.
    org = models.ForeignKey(Org, models.PROTECT, null=True, related_name="projects", editable=False)
    name = models.CharField(max_length=200)
    slug = models.CharField(max_length=128)
    description = models.TextField(default="", blank=True)
    is_default = models.BooleanField(default=False, editable=False)

    project_path = "pk"

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["org", "slug"], name="one_project_per_slug_in_org"),
            models.UniqueConstraint(fields=["tenant", "slug"], condition=Q(org=None), name="one_project_per_slug"),
            models.UniqueConstraint(fields=["tenant"], condition=Q(is_default=True), name="one_default_project"),
        ]

    def __str__(self) -> str:
        return self.name


class ScopedModel(TenantModel):
    """A row about one scope. Create it with `**scope_fields(scope)`."""

    scope_data = JsonText()
    scope_key = models.CharField(max_length=32)
    scope_org = models.ForeignKey(Org, models.PROTECT, null=True, related_name="+", db_index=False)
    scope_project = models.ForeignKey(Project, models.PROTECT, null=True, related_name="+", db_index=False)

    class Meta:
        abstract = True

    @staticmethod
    def scope_fields(scope: Scope) -> dict[str, Any]:
        return {
            "scope_data": plain(scope),
            "scope_key": scope_key(scope),
            "scope_org_id": scope.org_id if isinstance(scope, OrgScope) else None,
            "scope_project_id": project_of(scope),
        }

    @classmethod
    def within_projects(cls, project_ids: Collection[UUID]) -> Q:
        return super().within_projects(project_ids) & (Q(scope_project=None) | Q(scope_project__in=project_ids))

    @property
    def scope(self) -> Scope:
        return read_scope(self.scope_data)

    @property
    def covering_keys(self) -> list[str]:
        """Needs `scope_project` selected."""
        org_id = self.scope_project.org_id if self.scope_project else None
        return [scope_key(scope) for scope in covering(self.scope, org_id)]

    @property
    def scope_label(self) -> str:
        """Needs `scope_org` and `scope_project` selected."""
        scope = self.scope
        if isinstance(scope, SegmentScope):
            return " / ".join([str(self.scope_project), *(f"{step.key}: {step.value}" for step in scope.path)])
        if self.scope_project:
            return f"Project {self.scope_project}"
        return f"Org {self.scope_org}" if self.scope_org else "Everyone"
