from collections.abc import Iterator
from typing import Any, Literal
from uuid import UUID

from core.shapes import Shape
from proposals.screening.disguises import show_invisible

Severity = Literal["info", "warning", "critical"]
QUOTE_LENGTH = 400


class Finding(Shape):
    """`critical` quarantines, `warning` calls for a person, and `info` is only shown."""

    rule_id: str
    severity: Severity
    message: str
    evidence: str | None = None
    path: str | None = None
    memory_id: UUID | None = None


def quoted(text: str) -> str:
    return show_invisible(text[:QUOTE_LENGTH]) + "…" * (len(text) > QUOTE_LENGTH)


def strings_in(value: Any, path: str = "") -> Iterator[tuple[str, str]]:
    """Each key and string of a JSON value, with its path."""
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}/{key}", key
            yield from strings_in(item, f"{path}/{key}")
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from strings_in(item, f"{path}/{index}")
