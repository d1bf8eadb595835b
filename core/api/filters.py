"""Query filters that several lists share."""

from collections.abc import Iterable
from typing import Any

import django_filters
from django.db.models import QuerySet


def one_of(field: str, values: Iterable[str], **options: Any) -> django_filters.ChoiceFilter:
    return django_filters.ChoiceFilter(field_name=field, choices=[(value, value) for value in values], **options)


def text(field: str, lookup: str = "exact") -> django_filters.CharFilter:
    return django_filters.CharFilter(field_name=field, lookup_expr=lookup, strip=False)


def unchanged(rows: QuerySet[Any], *_: Any) -> QuerySet[Any]:
    """The `method` of a parameter that is checked and documented with the filters but applied elsewhere."""
    return rows
