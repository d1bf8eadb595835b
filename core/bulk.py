"""Inserting and reading many rows. The ORM spends several times as long on each as the database does."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import chain, islice
from typing import Any, TypeVar
from uuid import uuid4

import msgspec
from django.db import connections, transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.models import TenantModel
from core.tenancy import current_tenant_id

M = TypeVar("M", bound=TenantModel)
T = TypeVar("T")

BATCH = 1000


def stored_rows(values: QuerySet[Any, Any], *, streaming: bool = False) -> Iterator[tuple[Any, ...]]:
    """The rows of a `values_list`, as the driver gives them. `streaming` keeps memory flat, and a cursor open."""
    batches: Any = values.query.get_compiler(values.db).execute_sql(chunked_fetch=streaming, chunk_size=BATCH)
    return chain.from_iterable(batches)


def read_rows(values: QuerySet[Any, Any], shape: type[T], *, streaming: bool = False) -> Iterator[T]:
    """The rows of a `values_list`, as a type of tuple. JSON stays text, and a time needs `with_zone`."""
    return (msgspec.convert(row, shape, strict=False) for row in stored_rows(values, streaming=streaming))


def with_zone(moment: datetime) -> datetime:
    """SQLite stores a time in UTC without saying so."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def create_rows(model: type[TenantModel], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """All or none, in the current tenant. `names` are the model's own fields, and `id` where the caller has one."""
    connection = connections["default"]
    shared = {"tenant": current_tenant_id(), "created_at": timezone.now()}
    new_id = [] if "id" in names else ["id"]
    fields: list[Any] = [model._meta.get_field(name) for name in (*shared, *names, *new_id)]
    first = [field.get_db_prep_save(value, connection) for field, value in zip(fields, shared.values(), strict=False)]
    own = [getattr(field, "target_field", field).get_db_prep_save for field in fields[len(first) :]]
    whole = ((*row, uuid4()) for row in rows) if new_id else rows
    stored = ([*first, *[prepare(v, connection) for prepare, v in zip(own, row, strict=True)]] for row in whole)
    insert(model._meta.db_table, [field.column for field in fields], stored)


def save_new(model: type[M], rows: Collection[M]) -> None:
    """For rows that are instances already. They do not learn that they are saved."""
    connection, fields = connections["default"], model._meta.concrete_fields
    stored = ([field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields] for row in rows)
    insert(model._meta.db_table, [str(field.column) for field in fields], stored)


def insert(table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """All or none, of values as the driver takes them."""
    connection, left = connections["default"], iter(rows)
    if not (batch := list(islice(left, BATCH))):
        return
    quote = connection.ops.quote_name
    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        while batch:
            if connection.vendor == "postgresql":
                with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in batch:
                        copy.write_row(row)
            else:
                cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", batch)
            batch = list(islice(left, BATCH))
