"""A migration operation that makes a table append-only."""

from typing import Any

from django.db import migrations

_REFUSE = """
CREATE OR REPLACE FUNCTION pawl_refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN RAISE EXCEPTION USING MESSAGE = TG_TABLE_NAME || ' is append-only', ERRCODE = 'integrity_constraint_violation';
END $$
"""


def append_only(table: str) -> migrations.RunPython:
    """SQLite drops triggers when a migration rebuilds a table, so such a migration must apply this again."""

    def remove(_: Any, editor: Any) -> None:
        suffix = f" ON {table}" if editor.connection.vendor == "postgresql" else ""
        for verb in ("update", "delete"):
            editor.execute(f"DROP TRIGGER IF EXISTS {table}_no_{verb}{suffix}")

    def add(apps: Any, editor: Any) -> None:
        remove(apps, editor)
        action = f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
        if editor.connection.vendor == "postgresql":
            editor.execute(_REFUSE)
            action = "EXECUTE FUNCTION pawl_refuse_change()"
        for verb in ("update", "delete"):
            editor.execute(f"CREATE TRIGGER {table}_no_{verb} BEFORE {verb} ON {table} FOR EACH ROW {action}")

    return migrations.RunPython(add, remove)
