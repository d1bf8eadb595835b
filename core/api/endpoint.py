"""Declares a viewset method as an API operation."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_type_hints

from core.actors import Role

if TYPE_CHECKING:
    from django_filters import FilterSet

F = TypeVar("F", bound=Callable[..., Any])
Method = Literal["GET", "POST", "PUT", "PATCH", "DELETE"]


@dataclass(frozen=True)
class Endpoint:
    handler: Callable[..., Any]
    method: Method
    path: str
    name: str
    role: Role
    statuses: tuple[int, ...]
    filters: "type[FilterSet] | None"
    needs_key: bool
    prepare: Callable[..., Any] | None
    answer: Any

    @cached_property
    def types(self) -> dict[str, Any]:
        return get_type_hints(self.handler, include_extras=True)

    @property
    def answer_type(self) -> Any:
        return self.answer or self.types["return"]


def endpoint(
    method: Method,
    path: str,
    name: str,
    role: Role = Role.VIEWER,
    *,
    status: int | tuple[int, ...] = 200,
    filters: "type[FilterSet] | None" = None,
    needs_key: bool = False,
    prepare: Callable[..., Any] | None = None,
    answer: Any = None,
) -> Callable[[F], F]:
    """The method's signature is the contract, and its docstring the description in the schema.

    Its arguments are the path's `{parts}` as text, and optionally `body` and `query`, each annotated with a shape.
    It returns a shape. It may instead return an `HttpResponse`, with `answer` naming the shape or media type; or
    return, not raise, an error whose cause it has recorded and wants kept. The first `status` is the default, and
    `self.status` picks another.

    A request with an Idempotency-Key runs in one transaction. Slow work that writes nothing belongs in `prepare`,
    which gets the same arguments before that transaction opens; its result is `self.prepared`.
    """

    def declare(handler: F) -> F:
        statuses = status if isinstance(status, tuple) else (status,)
        handler.endpoint = Endpoint(  # type: ignore[attr-defined]
            handler, method, path, name, role, statuses, filters, needs_key, prepare, answer
        )
        return handler

    return declare
