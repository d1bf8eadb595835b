"""The items of an output: what people judge, and what a judgment carries over to."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from jsonpointer import escape

from evaluations.scoring.inputs import JudgedItem
from evaluations.scoring.values import MISSING, fingerprint, value_at

ANSWER = "answer"


class Item(NamedTuple):
    key: str
    pointer: str
    rank: int | None
    value: Any

    @property
    def identity(self) -> Hashable:
        """Shared by the items that one judgment speaks for: the same own id, or else the same content."""
        if self.rank is None:
            return (self.pointer, fingerprint(self.value))
        own = own_id(self.value)
        return ("content", fingerprint(self.value)) if own is None else ("id", own)


def own_id(value: Any) -> str | None:
    if isinstance(value, dict):
        for name in ("id", "key"):
            if type(value.get(name)) in (str, int) and value[name] != "":
                return str(value[name])
    return None


def items_of(output: Any) -> list[Item]:
    """Each element of the output's outermost lists; the whole output when there is none. Keys are unique."""
    items: dict[str, Item] = {}
    for pointer, rank, value in _elements(output, ""):
        own = own_id(value)
        key = pointer if own is None or own in items or own.startswith("/") else own
        items[key] = Item(key, pointer, rank, value)
    return list(items.values()) or [Item(ANSWER, "", None, output)]


def locate(judged: JudgedItem, output: Any, items: list[Item]) -> Item | None:
    """The item of an output that a judgment names. A pointer may also name a field, or the whole."""
    if judged.pointer is not None:
        found = next((item for item in items if item.pointer == judged.pointer), None)
        return found or field_item(output, judged.pointer)
    by_key = (item for item in items if item.key == judged.key)
    by_rank = (item for item in items if item.rank == judged.rank or item.rank is None)
    whole = field_item(output, "") if judged.key == ANSWER else None
    return next(by_key, None) or next(by_rank, None) or whole


def field_item(output: Any, pointer: str) -> Item | None:
    value = value_at(output, pointer)
    return None if value is MISSING else Item(pointer or ANSWER, pointer, None, value)


def _elements(value: Any, pointer: str) -> Iterator[tuple[str, int, Any]]:
    if isinstance(value, list):
        for rank, element in enumerate(value):
            yield f"{pointer}/{rank}", rank, element
    elif isinstance(value, dict):
        for name, member in value.items():
            if isinstance(member, list | dict):
                yield from _elements(member, f"{pointer}/{escape(name)}")
