"""A hot query that the ORM compiles once, since compiling costs more than running it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.db import InterfaceError, OperationalError, connections
from django.db.models import QuerySet


class PreparedQuery:
    """`build` gives a query with exactly one text parameter. Values come back as the driver gives them."""

    def __init__(self, build: Callable[[str], QuerySet[Any, Any]]) -> None:
        self._build = build

    @cached_property
    def _sql(self) -> str:
        return self._build("?").query.sql_with_params()[0]

    def first(self, parameter: str) -> Any:
        """The first row as a tuple, or None."""
        connection = connections["default"]
        try:
            return self._first(connection, parameter)
        except (InterfaceError, OperationalError):
            if connection.in_atomic_block:
                raise
            # The first query of a request finds a connection that died while idle; this saves a ping per request.
            connection.close()
            return self._first(connection, parameter)

    def _first(self, connection: Any, parameter: str) -> Any:
        if connection.vendor != "postgresql":
            with connection.cursor() as cursor:
                return cursor.execute(self._sql, [parameter]).fetchone()
        if connection.connection is None:
            connection.ensure_connection()
        # Django's own cursors bind on the client, which rules out a prepared statement.
        with connection.wrap_database_errors:
            return connection.Database.Cursor(connection.connection).execute(self._sql, [parameter]).fetchone()
