"""The transaction that every audited change runs in."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from uuid import UUID

from django.db import connection, transaction
from django.db.models import QuerySet

from core.actors import Actor, Role
from core.models import Tenant
from core.tenancy import tenant_scope

P = ParamSpec("P")
R = TypeVar("R")

TURN_SECONDS = 0.5
# SQLite has no queue for its lock. A writer that waits looks again every 100 ms.
PAUSE_SECONDS = 0.11
REMOVED_AT_ONCE = 2000


def lock_tenant(tenant_id: UUID) -> Tenant:
    # NO KEY, so that inserts which merely refer to the tenant do not wait.
    return Tenant.objects.select_for_update(no_key=True).get(pk=tenant_id)


@contextmanager
def locked(tenant_id: UUID, *, undo: bool = False) -> Iterator[None]:
    """One tenant's changes happen one at a time: its audit chain needs an order anyway.

    Rows loaded before the lock may be stale, so read state again inside. Do slow work before it.
    With `undo`, whatever was written is rolled back at the end.
    """
    with tenant_scope(tenant_id), transaction.atomic():
        lock_tenant(tenant_id)
        yield
        if undo:
            transaction.set_rollback(True)


def taking_turns(pieces: Iterable[R]) -> Iterator[R]:
    """For a long row of transactions: it pauses between some, so that other writers get the lock."""
    began = time.monotonic()
    for piece in pieces:
        if connection.vendor == "sqlite" and time.monotonic() - began > TURN_SECONDS:
            time.sleep(PAUSE_SECONDS)
            began = time.monotonic()
        yield piece


def remove_in_pieces(rows: QuerySet[Any]) -> None:
    """However many rows there are, another writer waits for one piece at most."""
    for ids in taking_turns(iter(lambda: list(rows.values_list("pk", flat=True)[:REMOVED_AT_ONCE]), [])):
        rows.model._base_manager.filter(pk__in=ids).only("pk").delete()


def write(role: Role) -> Callable[[Callable[Concatenate[Actor, P], R]], Callable[Concatenate[Actor, P], R]]:
    """Makes a function a service: it needs `role`, and runs `locked` for its actor's tenant."""

    def decorate(function: Callable[Concatenate[Actor, P], R]) -> Callable[Concatenate[Actor, P], R]:
        @wraps(function)
        def service(actor: Actor, /, *args: P.args, **kwargs: P.kwargs) -> R:
            actor.require(role)
            with locked(actor.tenant_id):
                return function(actor, *args, **kwargs)

        return service

    return decorate
