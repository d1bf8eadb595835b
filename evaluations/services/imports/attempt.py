"""What every import shares: it checks each record, can be rehearsed, and says what it did."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import msgspec

from core.errors import BadInput
from core.shapes import parse
from core.text import check_storable
from evaluations.importing.source import Source

T = TypeVar("T")


class Report(NamedTuple):
    summary: str
    notes: list[str]


def attempt(source: Source, importer: Callable[[], str]) -> Report:
    with _refusal_explained():
        summary = importer()
    notes = [f"{note} ({counted(times, 'record')})." if times else f"{note}." for note, times in source.notes.items()]
    preface = "Dry run, nothing was saved. An import would report: " if source.dry_run else ""
    return Report(preface + summary, notes)


@contextmanager
def _refusal_explained() -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{error.message.rstrip('.')}. Nothing was imported.") from None


def checked(source: Source, fields: dict[str, Any], shape: type[T]) -> T:
    """Holds a record to the rules of an API body."""
    check_storable(fields)
    source.charge(len(msgspec.json.encode(fields)))
    return parse(fields, shape)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
