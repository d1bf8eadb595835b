"""Migration operations for what the board needs from each database."""

import logging
from typing import Any

from django.db import DatabaseError, migrations, transaction

logger = logging.getLogger(__name__)

_KEY = "tenant_id, counted_column, value, state, due, project_id, scope_project_id"
_READ = "tenant_id project_id scope_project_id kind task_id asked_at expires_at reviewed_at applied_at closed_as"
_SIGNS = {"INSERT": {"NEW": 1}, "UPDATE": {"OLD": -1, "NEW": 1}, "DELETE": {"OLD": -1}}
_STATE = """CASE WHEN applied_at IS NOT NULL THEN 'applied' WHEN closed_as = 'superseded' THEN 'expired'
    WHEN closed_as <> '' THEN 'rejected' WHEN reviewed_at IS NOT NULL THEN 'approved' ELSE 'undecided' END"""


def _add(rows: str, sign: int, is_postgres: bool) -> list[str]:
    day = "(expires_at AT TIME ZONE 'UTC')::date" if is_postgres else "date(expires_at)"
    none = f"'{'0' * 32}'"
    return [
        f"""INSERT INTO proposals_boardcount ({_KEY}, count)
        SELECT tenant_id, '{column}', {column}, {_STATE},
            CASE WHEN {_STATE} = 'undecided' THEN {day} ELSE '1970-01-01' END,
            COALESCE(project_id, {none}), COALESCE(scope_project_id, {none}), {sign} * COUNT(*)
        FROM {rows} WHERE asked_at IS NOT NULL GROUP BY 1, 3, 4, 5, 6, 7
        ON CONFLICT ({_KEY}) DO UPDATE SET count = proposals_boardcount.count + excluded.count;"""
        for column in ("kind", "task_id")
    ]


def _trigger(verb: str, is_postgres: bool) -> list[str]:
    name, body = f"proposals_count_{verb.lower()}", ""
    for side, sign in _SIGNS[verb].items():
        one_row = f"(SELECT {', '.join(f'{side}.{column} AS {column}' for column in _READ.split())})"
        body += "\n".join(_add(f"{side}_rows" if is_postgres else one_row, sign, is_postgres))
    start = f"CREATE TRIGGER {name} AFTER {verb} ON proposals_proposal"
    if not is_postgres:
        return [f"{start} BEGIN {body} END"]
    # Once for each statement: updating one count for each row of a bulk insert would take quadratic time.
    tables = " ".join(f"{side} TABLE AS {side}_rows" for side in _SIGNS[verb])
    return [
        f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {body} RETURN NULL; END $$",
        f"{start} REFERENCING {tables} FOR EACH STATEMENT EXECUTE FUNCTION {name}()",
    ]


def keep_counts() -> migrations.RunPython:
    """SQLite drops triggers when a migration rebuilds the proposals' table, so such a migration applies this again."""

    def remove(_: Any, editor: Any) -> None:
        drop = "FUNCTION IF EXISTS {} CASCADE" if editor.connection.vendor == "postgresql" else "TRIGGER IF EXISTS {}"
        for verb in _SIGNS:
            editor.execute("DROP " + drop.format(f"proposals_count_{verb.lower()}"))
        editor.execute("DROP TABLE IF EXISTS proposals_boardcount")

    def add(apps: Any, editor: Any) -> None:
        is_postgres = editor.connection.vendor == "postgresql"
        remove(apps, editor)
        editor.create_model(apps.get_model("proposals", "BoardCount"))
        editor.execute(f"CREATE UNIQUE INDEX one_board_count_per_key ON proposals_boardcount ({_KEY})")
        triggers = [statement for verb in _SIGNS for statement in _trigger(verb, is_postgres)]
        for statement in [*triggers, *_add("proposals_proposal", 1, is_postgres)]:
            editor.execute(statement, None)

    return migrations.RunPython(add, remove)


def index_search() -> migrations.RunPython:
    """A trigram index on PostgreSQL. Without one a search finds the same, by reading every proposal."""

    def add(_: Any, editor: Any) -> None:
        if editor.connection.vendor != "postgresql":
            return
        try:
            with transaction.atomic(editor.connection.alias):
                editor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
                editor.execute("DROP INDEX IF EXISTS board_search")
                editor.execute(
                    "CREATE INDEX board_search ON proposals_proposal USING gin (search_text gin_trgm_ops) "
                    "WITH (gin_pending_list_limit = 256)"
                )
        except DatabaseError as error:
            logger.warning("Searching the board will be slower, because pg_trgm cannot be used: %s", error)

    return migrations.RunPython(add, lambda _, editor: editor.execute("DROP INDEX IF EXISTS board_search"))
