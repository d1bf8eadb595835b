"""Fixed statistics for SQLite's query planner.

Without statistics it takes any indexed value to match ten rows, a tenant's id too. Measured ones would need ANALYZE,
which holds the write lock while it reads every index. These give each query the same plan at every size.
"""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from django.db import connection, transaction

ROWS = 1_000_000
# How many values a column has, or 2 where it is mostly asked to be empty.
# One that is not named here has nearly one for each row.
_VALUES = {
    **dict.fromkeys(["tenant_id", "applied_at", "reviewed_at", "until", "replay_of", "ended_as"], 2),
    **dict.fromkeys(["project_id", "family", "status", "passed", "outcome", "verdict", "decision", "required_role"], 3),
    **dict.fromkeys(["kind", "closed_as", "namespace_id", "agent_id", "block_id", "suite_version_id"], 10),
    "scope_key": 100,
}
_INDEXES = """
SELECT t.name, i.name, i."unique", iif(i.partial, (SELECT sql FROM sqlite_master WHERE name = i.name), ''),
    (SELECT group_concat(name) FROM pragma_index_info(i.name))
FROM sqlite_master t, pragma_index_list(t.name) i WHERE t.type = 'table'
"""


def fix_statistics(**_: Any) -> None:
    """After migrations. Connections that are open elsewhere keep their plans until they close."""
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        wanted = set(_statistics(cursor.execute(_INDEXES).fetchall()))
        has_any = cursor.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_stat1'").fetchone()
        if has_any and set(cursor.execute("SELECT * FROM sqlite_stat1").fetchall()) == wanted:
            return
        with transaction.atomic():
            # Analysing this one table creates the table of statistics, and loads what is in it.
            cursor.execute("ANALYZE sqlite_master")
            cursor.execute("DELETE FROM sqlite_stat1")
            cursor.executemany("INSERT INTO sqlite_stat1 VALUES (%s, %s, %s)", list(wanted))
            cursor.execute("ANALYZE sqlite_master")


def _statistics(indexes: list[Any]) -> Iterator[tuple[str, str, str]]:
    """For each index its rows, then the rows that share its first column, its first two, and so on."""
    for table, name, is_unique, definition, columns in indexes:
        conditions = len(re.findall(" WHERE | AND ", definition))
        values = (_VALUES.get(column, ROWS // 10) for column in columns.split(","))
        rows = [*accumulate(values, lambda left, n: max(left // n, 1), initial=ROWS // 4**conditions)]
        rows[-1] = 1 if is_unique else rows[-1]
        yield table, name, f"{' '.join(map(str, rows))} noskipscan"
