"""The tenant that the running request, job or command works for."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from uuid import UUID

_current: ContextVar[UUID | None] = ContextVar("tenant", default=None)


class NoTenant(RuntimeError):
    """A query for tenants' data ran outside `tenant_scope`."""


def current_tenant_id() -> UUID | None:
    return _current.get()


@contextmanager
def tenant_scope(tenant_id: UUID | None) -> Iterator[None]:
    token = _current.set(tenant_id)
    try:
        yield
    finally:
        _current.reset(token)
