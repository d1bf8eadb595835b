"""Typed JSON shapes: what bodies are checked against and what answers are built from."""

from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta

from core.errors import BadInput

T = TypeVar("T")


class Shape(msgspec.Struct, rename="camel", forbid_unknown_fields=True, omit_defaults=True):
    """A strict camelCase object. A field left at its default is left out of the JSON."""


class SnakeShape(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """The same in snake_case, for the routes under /api."""


class Empty(Shape):
    pass


class Done(Shape):
    """An answer with nothing to say."""


class Page(Shape, Generic[T]):
    data: list[T]
    has_more: bool
    next_cursor: str | None = None


def matching(pattern: str, description: str | None = None) -> Meta:
    # Python's `$` also matches before a final newline.
    return Meta(pattern=rf"^{pattern}$(?!\n)", description=description)


Identifier = Annotated[
    str, matching(r"[A-Za-z0-9][A-Za-z0-9._-]{0,127}", "Letters, digits, dots, dashes and underscores.")
]
Semver = Annotated[str, matching(r"(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})", "Such as 1.0.0.")]
Name = Annotated[str, Meta(min_length=1, max_length=200)]
Reason = Annotated[str, Meta(max_length=2000)]
Description = Annotated[str, Meta(max_length=4000)]
Url = Annotated[str, Meta(min_length=1, max_length=2000)]
JsonObject = dict[str, Any]


def parse(data: Any, shape: type[T], *, strict: bool = True) -> T:
    """Checks plain data against a shape. `strict=False` also reads numbers and booleans from text."""
    try:
        return msgspec.convert(data, shape, strict=strict)
    except msgspec.ValidationError as error:
        raise BadInput(f"{error}.") from error


def plain(value: Any) -> Any:
    """A shape as the dicts, lists and scalars of its JSON."""
    return msgspec.to_builtins(value)
