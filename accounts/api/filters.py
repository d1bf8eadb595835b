"""The `scopeKind`, `scopeId` and `segment` parameters."""

from typing import Any

import django_filters
from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from accounts.models import Project
from accounts.scopes import OrgScope, ProjectScope, Scope, SegmentScope, scope_from_query, scope_invalid, scope_key
from core.api.filters import unchanged


def scope_in(query: QueryDict) -> Scope | None:
    return scope_from_query(query.get("scopeKind", ""), query.get("scopeId", ""), query.getlist("segment"))


class PlaceFilter(django_filters.FilterSet):  # type: ignore[misc]
    """Narrows to the rows that belong to one project, or to the projects of one org."""

    scopeKind = django_filters.CharFilter(method=unchanged, help_text="tenant, org or project.")
    scopeId = django_filters.CharFilter(method=unchanged, help_text="The org's or the project's id.")

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        rows: QuerySet[Any] = super().filter_queryset(queryset)
        scope = scope_in(self.data or QueryDict())
        return rows if scope is None else self.narrow(rows, scope)

    def narrow(self, rows: QuerySet[Any], scope: Scope) -> QuerySet[Any]:
        if isinstance(scope, SegmentScope):
            raise scope_invalid("This list cannot be narrowed to a segment.")
        if isinstance(scope, ProjectScope):
            return rows.filter(**{rows.model.project_path: scope.project_id})
        if isinstance(scope, OrgScope):
            projects = Project.objects.filter(org_id=scope.org_id).values("pk")
            return rows.filter(**{f"{rows.model.project_path}__in": projects})
        return rows


class ScopeFilter(PlaceFilter):
    """Narrows to the rows that are about exactly one scope."""

    scopeKind = django_filters.CharFilter(method=unchanged, help_text="tenant, org, project or segment.")
    segment = django_filters.CharFilter(
        method=unchanged, widget=forms.SelectMultiple, help_text="A step as key:value; repeat it, coarse to fine."
    )

    def narrow(self, rows: QuerySet[Any], scope: Scope) -> QuerySet[Any]:
        return rows.filter(scope_key=scope_key(scope))
