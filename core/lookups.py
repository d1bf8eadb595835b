"""Queries that stay quick on a large table, where the planner cannot know enough to make them so."""

from typing import Any, TypeVar

from django.db import connection
from django.db.models import Exists, Model, OuterRef, QuerySet

from core.models import TenantModel

M = TypeVar("M", bound=Model)

FEW = 500


def listed_if_few(values: QuerySet[Any, Any]) -> list[Any] | None:
    """A planner knows how long a list is, and can only guess at a subquery."""
    first = list(values[: FEW + 1])
    return first if len(first) <= FEW else None


def referring_to(rows: QuerySet[M], field: str, targets: QuerySet[Any], key: str = "pk") -> QuerySet[M]:
    """The rows whose `field` is the `key` of one of `targets`.

    With few targets their rows are looked up and sorted. With many, the list is read in its order until a page is full.
    """
    if (few := listed_if_few(targets.values_list(key, flat=True))) is not None:
        return rows.filter(**{f"{field}__in": few})
    return rows.filter(Exists(targets.filter(**{key: OuterRef(field)})))


def distinct_values(model: type[TenantModel], column: str, tenant_id: object) -> list[str]:
    """For a text column with few values and an index after the tenant. DISTINCT would read all of that index."""
    table, name = map(connection.ops.quote_name, (model._meta.db_table, column))
    least = f"SELECT min({name}) FROM {table} WHERE tenant_id = %s"
    walk = f"{least} UNION ALL SELECT ({least} AND {name} > value) FROM found WHERE value IS NOT NULL"
    with connection.cursor() as cursor:
        tenant = model._meta.pk.get_db_prep_value(tenant_id, connection)
        cursor.execute(f"WITH RECURSIVE found (value) AS ({walk}) SELECT value FROM found", [tenant, tenant])
        return [value for (value,) in cursor.fetchall() if value is not None]
