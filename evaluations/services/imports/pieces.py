"""Saving a long file without keeping other writers, or a rollback, waiting for all of it."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

import msgspec

from core.actors import Actor
from core.errors import Conflict, PawlError
from core.writes import locked, taking_turns

T = TypeVar("T")
Save = Callable[[list[T], bool], Counter[str]]
"""Takes a piece, and whether this is the rehearsal, in which it may leave out writes. Returns what it counted."""

_IN_GROUPS = "SELECT key, item FROM items ORDER BY min(rowid) OVER (PARTITION BY key), rowid"


def save_in_pieces(
    actor: Actor, keyed: Iterable[tuple[str, T]], shape: type[T], save: Save[T], *, size: int, dry_run: bool
) -> Counter[str]:
    """Every piece is rehearsed before the first is kept, so a bad record leaves nothing behind.

    A rehearsed piece is rolled back before the next. Items that bear on each other must therefore share a key.
    """
    # A database with no name is a temporary file behind a small cache.
    with closing(sqlite3.connect("")) as spool:
        spool.execute("CREATE TABLE items (key TEXT, item BLOB)")
        spool.executemany("INSERT INTO items VALUES (?, ?)", ((key, msgspec.json.encode(item)) for key, item in keyed))

        def save_all(*, rehearsing: bool) -> Counter[str]:
            counted: Counter[str] = Counter()
            for piece in taking_turns(_pieces(spool.execute(_IN_GROUPS), shape, size)):
                with locked(actor.tenant_id, undo=rehearsing):
                    counted += save(piece, rehearsing)
            return counted

        rehearsed = save_all(rehearsing=True)
        try:
            return rehearsed if dry_run else save_all(rehearsing=False)
        except PawlError as error:
            cause = error.message.rstrip(".")
            raise Conflict(f"{cause}. That changed during the import, so part of the file may be saved.") from error


def _pieces(rows: Iterable[tuple[str, bytes]], shape: type[T], size: int) -> Iterator[list[T]]:
    decode = msgspec.json.Decoder(shape).decode
    piece: list[T] = []
    for _, group in groupby(rows, itemgetter(0)):
        piece += (decode(item) for _, item in group)
        if len(piece) >= size:
            yield piece
            piece = []
    if piece:
        yield piece
