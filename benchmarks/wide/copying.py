"""Multiplies rows that were made through the API, with one statement for each table."""

import random
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from django.apps import apps
from django.db import connection, models
from django.utils import timezone

from core.bulk import insert
from core.models import TenantModel

DAYS = 85
VECTORS = 2000
# Rows that belong to the originals alone.
LEFT_OUT = ("AuditEvent", "CaseAnswers", "CaseResult", "Lane", "Lease", "Replay", "StoredAnswer", "Delivery", "LivePin")
# SQL for what each copy has of its own, by column or by table.column. `t` is the original and `c` the copy.
_OWN_VALUES = {
    "fingerprint": "c.prefix",
    "task_id": "CASE WHEN t.family = 'action' THEN 'task-' || c.n %% 200 ELSE '' END",
    "search_text": "t.search_text || ' ticket ' || c.prefix",
    "scope_key": "CASE WHEN t.scope_data LIKE '%%segment%%' THEN c.prefix ELSE t.scope_key END",
    "stable_key": "t.stable_key || '-' || c.n",
    "text_digest": "c.prefix",
    "key_digest": "c.prefix",
    "path": "t.path || c.n",
    "since": "t.since + c.n + 1000",
    "memory_revision.number": "t.number + c.n + 1000",
    "memory_candidate.text": "'Customer ' || c.n %% 997 || ' asked about order ' || c.n || '.'",
    "memory_candidate.embedding": f"(SELECT vector FROM vectors WHERE n = c.n %% {VECTORS})",
    "registry_agentversion.version": "'0.' || c.n || '.0'",
    "registry_blockversion.version": "'0.' || c.n || '.0'",
    **{f"{table}.name": "t.name || c.n" for table in ("registry_agent", "registry_block", "evaluations_suite")},
}
Rows = dict[type[TenantModel], list[Any]]


@contextmanager
def new_rows(also: Collection[str] = ()) -> Iterator[Rows]:
    """Filled, on leaving, with the ids of the rows that were made meanwhile."""
    found: Rows = {}
    started = timezone.now()
    yield found
    for model in apps.get_models():
        if issubclass(model, TenantModel) and (model.__name__ not in LEFT_OUT or model.__name__ in also):
            found[model] = list(model.objects.filter(created_at__gte=started).values_list("pk", flat=True))


def multiply(sorts: Sequence[tuple[Rows, int]]) -> None:
    """Makes that many copies of each group of rows, mixed evenly over the last `DAYS`. A copy refers to its own."""
    chance = random.Random(0)
    order = [sort for sort, (_, count) in enumerate(sorts) for _ in range(count)]
    chance.shuffle(order)
    ages = (DAYS * 86400 * (len(order) - n) // len(order) for n in range(len(order)))
    copies = [(n, order[n], f"{chance.getrandbits(96):024x}", age) for n, age in enumerate(ages)]
    key = models.UUIDField()
    originals = [
        (sort, model._meta.db_table, key.get_db_prep_value(pk, connection))
        for sort, (rows, _) in enumerate(sorts)
        for model, ids in rows.items()
        for pk in ids
    ]
    vectors = np.random.default_rng(0).normal(size=(VECTORS, 384)).astype("<f4")
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    _helper("copies", "n integer PRIMARY KEY, sort integer, prefix text, age integer", copies)
    _helper("originals", f"sort integer, name text, id {key.db_type(connection)}", originals, "sort, name")
    _helper("vectors", "n integer PRIMARY KEY, vector bytea", list(enumerate(map(bytes, vectors))))
    with _unchecked(), connection.cursor() as cursor:
        for model in {model for rows, _ in sorts for model, ids in rows.items() if ids}:
            table, fields = model._meta.db_table, model._meta.concrete_fields
            cursor.execute(
                f"INSERT INTO {table} ({_columns(fields)}) SELECT {', '.join(_value(table, f) for f in fields)} "
                f"FROM copies c CROSS JOIN originals o CROSS JOIN {table} t "
                "WHERE o.sort = c.sort AND o.name = %s AND t.id = o.id ORDER BY c.n",
                [table],
            )
        for name in ("copies", "originals", "vectors"):
            cursor.execute(f"DROP TABLE {name}")


def _helper(name: str, columns: str, rows: Sequence[Sequence[Any]], index: str = "n") -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TEMP TABLE {name} ({columns})")
        insert(name, [column.split()[0] for column in columns.split(",")], rows)
        cursor.execute(f"CREATE INDEX {name}_index ON {name} ({index})")
        if connection.vendor == "postgresql":
            cursor.execute(f"ANALYZE {name}")


def _columns(fields: Sequence["models.Field[Any, Any]"]) -> str:
    return ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)


def _value(table: str, field: "models.Field[Any, Any]") -> str:
    column, is_sqlite = f"t.{_columns([field])}", connection.vendor == "sqlite"
    if own := _OWN_VALUES.get(f"{table}.{field.column}") or _OWN_VALUES.get(str(field.column)):
        return own
    if isinstance(field, models.DateTimeField) and is_sqlite:
        return f"strftime('%%Y-%%m-%%d %%H:%%M:%%f001', {column}, -c.age || ' seconds')"
    if isinstance(field, models.DateTimeField):
        return f"{column} - c.age * interval '1 second'"
    if isinstance(getattr(field, "target_field", field), models.UUIDField):
        copied = f"c.prefix || substr({column}, 25)" if is_sqlite else f"(c.prefix || right({column}::text, 8))::uuid"
        is_original = f"{column} IN (SELECT id FROM originals)"
        return f"CASE WHEN {is_original} THEN {copied} ELSE {column} END"
    return column


@contextmanager
def _unchecked() -> Iterator[None]:
    """Checking the copies' foreign keys would take longer than the benchmark. The board's triggers stay on."""
    if connection.vendor == "sqlite":
        with connection.constraint_checks_disabled():
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        cursor.execute("ALTER TABLE proposals_proposal ENABLE ALWAYS TRIGGER proposals_count_insert")
        cursor.execute("SET session_replication_role = replica")
        yield
        cursor.execute("RESET session_replication_role")
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")
