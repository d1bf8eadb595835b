"""Counting repeats among more values than should be held in memory."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

COUNT = "INSERT INTO seen VALUES (?, 0) ON CONFLICT (value) DO UPDATE SET times = times + 1 RETURNING times"


@contextmanager
def tally() -> Iterator[Callable[[str], int]]:
    """Gives a function that says how often it has been called with that value before."""
    # A database with no name is a temporary file behind a small cache.
    with closing(sqlite3.connect("")) as database:
        database.execute("CREATE TABLE seen (value TEXT PRIMARY KEY, times INTEGER) WITHOUT ROWID")
        yield lambda value: database.execute(COUNT, [value]).fetchone()[0]
