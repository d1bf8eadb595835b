"""Every table's rows in a form that both databases take."""

import json
from base64 import b64decode
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from operator import itemgetter
from typing import Any
from uuid import UUID

import msgspec
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

from core.bulk import insert, stored_rows, with_zone

Migration = tuple[str, str]
Conversions = dict[str, Callable[[Any], Any]]

# By type of field. Other values need none.
_FROM_DATABASE: Conversions = {
    "BooleanField": bool,
    "DateTimeField": with_zone,
    "JSONField": json.loads,
    "UUIDField": lambda value: msgspec.convert(value, UUID),
}
# Both drivers take these forms. A connection's time zone is UTC.
_TO_DATABASE: Conversions = {
    "BinaryField": b64decode,
    "DateTimeField": lambda text: str(datetime.fromisoformat(text).replace(tzinfo=None)),
    "JSONField": json.dumps,
    "UUIDField": lambda text: text.replace("-", ""),
}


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


def _type(field: "Field[Any, Any]") -> str:
    return str(getattr(field, "target_field", field).get_internal_type())


def table_rows(model: type[Model]) -> Iterator[dict[str, Any]]:
    """Text is copied as it is stored, so secrets stay encrypted, and hashed JSON stays the same to the byte."""
    fields = _fields(model)
    names = [field.attname for field in fields]
    rows = stored_rows(model._base_manager.order_by().values_list(*names), streaming=True)
    return _converted((dict(zip(names, row, strict=True)) for row in rows), fields, _FROM_DATABASE)


def replace_rows(model: type[Model], rows: Iterator[dict[str, Any]]) -> int:
    fields, table, counter = _fields(model), model._meta.db_table, count()
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")
    values = map(itemgetter(*(field.attname for field in fields)), _converted(rows, fields, _TO_DATABASE))
    insert(table, [str(field.column) for field in fields], (row for row, _ in zip(values, counter, strict=False)))
    return next(counter)


def _converted(
    rows: Iterator[dict[str, Any]], fields: list["Field[Any, Any]"], by_type: Conversions
) -> Iterator[dict[str, Any]]:
    conversions = [(field.attname, by_type[_type(field)]) for field in fields if _type(field) in by_type]
    for row in rows:
        for name, convert in conversions:
            if row[name] is not None:
                row[name] = convert(row[name])
        yield row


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
