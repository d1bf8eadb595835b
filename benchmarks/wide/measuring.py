"""The cost of one request, in time and in a count of the database's work, which no other load on the machine moves."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import connection

from tests.support.world import undone

STEP = 100
_ROWS_READ = """
SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relnamespace = current_schema()::regnamespace
"""


class Cost(NamedTuple):
    status: int
    milliseconds: float
    work: int = 0
    """Rows and index entries read on PostgreSQL; steps of the virtual machine on SQLite."""
    peak_mib: float = 0


@contextmanager
def counting_work() -> Iterator[Callable[[], int]]:
    """Inside a transaction."""
    steps = 0

    def step() -> None:
        nonlocal steps
        steps += STEP

    def rows_read() -> int:
        with connection.cursor() as cursor:
            return int(cursor.execute(_ROWS_READ).fetchone()[0])

    if connection.vendor == "postgresql":
        before = rows_read()
        yield lambda: rows_read() - before
        return
    connection.connection.set_progress_handler(step, STEP)
    try:
        yield lambda: steps
    finally:
        connection.connection.set_progress_handler(None, 0)


def cost_of(send: Callable[[], int], tries: int) -> Cost:
    """The best of a few tries, or of two when it is slow. Each is rolled back, so no commit is timed."""
    with undone(), counting_work() as work:
        status, first = _timed(send)
        done = work()
    times = [first]
    while len(times) < tries and sum(times) < (3000 if len(times) == 1 else 100):
        with undone():
            times.append(_timed(send)[1])
    return Cost(status, min(times), done)


def _timed(send: Callable[[], int]) -> tuple[int, float]:
    started = time.perf_counter()
    return send(), 1000 * (time.perf_counter() - started)
