"""Comparing JSON values, which often arrive as text: from a CSV cell or from a model."""

from collections.abc import Hashable, Iterator
from typing import Any

import msgspec
from jsonpointer import JsonPointerException, resolve_pointer

MISSING: Any = object()


def fingerprint(value: Any) -> Hashable:
    """Equal for equal JSON values: key order is ignored, 1 equals 1.0, and true does not equal 1."""
    if isinstance(value, dict):
        return frozenset((key, fingerprint(member)) for key, member in value.items())
    if isinstance(value, list):
        return ("list", *map(fingerprint, value))
    if isinstance(value, bool):
        return ("bool", value)
    scalar: Hashable = value
    return scalar


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def as_data(value: Any) -> Any:
    """The JSON value that a text spells, or the value itself when it spells none."""
    if not isinstance(value, str):
        return value
    # Spreadsheets write TRUE and Python writes True.
    text = value.lower() if value.strip().lower() in ("true", "false") else value
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return value


def value_at(document: Any, pointer: str) -> Any:
    """The value at a JSON pointer, or MISSING."""
    parent, _, _ = pointer.rpartition("/")
    try:
        # The library would index into a string, and answers "-" with a marker object.
        container = resolve_pointer(document, parent)
        if pointer and (isinstance(container, str) or (isinstance(container, list) and pointer.endswith("/-"))):
            return MISSING
        return resolve_pointer(document, pointer)
    except (JsonPointerException, ValueError):
        return MISSING


def matches(expected: Any, actual: Any, *, ignore_case: bool = False) -> bool:
    """Whether an answer is the expected one, when either may be the text form of the other."""
    if isinstance(expected, str) and isinstance(actual, str):
        wanted, given = expected.strip(), actual.strip()
        if wanted == given or (ignore_case and wanted.casefold() == given.casefold()):
            return True
        # Two texts stay texts ("1.10" is not "1.1") unless they spell an object or a list.
        if not wanted.startswith(("{", "[")):
            return False
    expected = as_data(expected)
    return fingerprint(expected) == fingerprint(as_data(actual))


def sole_value(output: Any) -> Any:
    """The value inside an object of one field, such as {"intent": "refund"}; else MISSING."""
    return next(iter(output.values())) if isinstance(output, dict) and len(output) == 1 else MISSING


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from strings_in(member)
