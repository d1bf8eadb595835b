"""Query filters that several lists share."""

from collections.abc import Iterable
from typing import Any

import django_filters
from django.db.models import QuerySet

from core.models import TenantModel


def one_of(field: str, values: Iterable[str], **options: Any) -> django_filters.ChoiceFilter:
    return django_filters.ChoiceFilter(field_name=field, choices=[(value, value) for value in values], **options)


def text(field: str, lookup: str = "exact") -> django_filters.CharFilter:
    return django_filters.CharFilter(field_name=field, lookup_expr=lookup, strip=False)


def unchanged(rows: QuerySet[Any], *_: Any) -> QuerySet[Any]:
    """The `method` of a parameter that is checked and documented with the filters but applied elsewhere."""
    return rows


def named(field: str, model: type[TenantModel]) -> django_filters.CharFilter:
    """By the name of what `field` refers to. With its id, unlike a join, the database can take the field's index."""

    def narrow(rows: QuerySet[Any], _: str, name: str) -> QuerySet[Any]:
        found = model.objects.filter(name=name).values_list("pk", flat=True).first()  # type: ignore[misc]
        return rows.filter(**{field: found}) if found else rows.none()

    return django_filters.CharFilter(method=narrow, strip=False)
