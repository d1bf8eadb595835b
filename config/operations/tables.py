"""Every table's rows in a form that both databases take."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model, TextField
from django.db.models.functions import Cast

BATCH = 1000
Migration = tuple[str, str]


def applied_migrations() -> list[Migration]:
    loader = MigrationLoader(connection)
    return sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())


def tables_at(migrations: Sequence[Migration]) -> dict[str, type[Model]]:
    """The models as these migrations left them, which need not be as this release defines them."""
    apps = MigrationLoader(None).graph.make_state(list(migrations), real_apps=set()).apps
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def _fields(model: type[Model]) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.concrete_fields if not field.generated]


def _is_copied_as_stored(field: "Field[Any, Any]") -> bool:
    """So secrets stay encrypted, and hashed JSON stays the same to the byte."""
    return field.get_internal_type() == "TextField"


def read_rows(model: type[Model]) -> Iterator[dict[str, Any]]:
    fields = _fields(model)
    columns = [Cast(field.attname, TextField()) if _is_copied_as_stored(field) else field.attname for field in fields]
    for row in model._base_manager.order_by().values_list(*columns).iterator(BATCH):
        yield {field.attname: value for field, value in zip(fields, row, strict=True)}


def replace_rows(model: type[Model], rows: Iterator[dict[str, Any]]) -> int:
    fields, quote = _fields(model), connection.ops.quote_name
    table, columns = quote(model._meta.db_table), ", ".join(quote(str(field.column)) for field in fields)
    insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    count = 0
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table}")
        while batch := [list(_for_database(fields, row)) for row in islice(rows, BATCH)]:
            cursor.executemany(insert, batch)
            count += len(batch)
    return count


def _for_database(fields: Iterable["Field[Any, Any]"], row: dict[str, Any]) -> Iterator[Any]:
    for field in fields:
        value = row[field.attname]
        yield value if _is_copied_as_stored(field) else field.get_db_prep_save(field.to_python(value), connection)


@contextmanager
def snapshot() -> Iterator[None]:
    """One consistent view of all tables, which holds up no writer."""
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        # Pawl's transactions take the write lock at once. The next connection has that setting again.
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    finally:
        connection.close()
