"""mem0's memories, as `get_all` returns them."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import UNSET

from core.errors import BadInput
from evaluations.importing.reader import read_records
from evaluations.importing.source import Record, Source
from evaluations.importing.tables import Columns

KEPT = ("id", "user_id", "agent_id", "run_id", "actor_id", "categories", "metadata", "created_at", "updated_at")


class ImportedMemory(msgspec.Struct):
    text: str
    payload: dict[str, Any]
    expires: str | None


def read_memories(source: Source, user_id: str | None = None) -> Iterator[tuple[Record, ImportedMemory]]:
    """The memories of one user: a namespace is searched whole, so mixing users would show each the others'."""
    first_user = None
    for record in read_records(source, Columns(("memory",), KEPT)):
        user = str(record.get("user_id") or "")
        if user_id is not None and user != user_id:
            source.note("Left out another user's memory")
            continue
        with record.blamed():
            first_user = user if first_user is None else first_user
            if user != first_user:
                raise BadInput(
                    f"the file holds the memories of {first_user!r} and of {user!r}. "
                    "Name one user at a time, each with a namespace of their own."
                )
            if record.get("memory") is UNSET:
                raise BadInput(f"'memory' is missing or empty. The columns are: {', '.join(record.fields)}.")
            payload = {name: value for name in KEPT if (value := record.get(name)) is not UNSET}
            fields = {
                "text": record.get("memory"),
                "payload": payload,
                "expires": record.get("expiration_date") or None,
            }
            memory = msgspec.convert(fields, ImportedMemory)
        yield record, memory
