"""Totals and facets, read from counts that triggers keep, so that they do not slow down as the board grows."""

from collections import Counter
from datetime import datetime, time, timedelta
from typing import Any, Literal

from django.db.models import Case, Count, F, Q, QuerySet, Sum, Value, When
from django.utils import timezone

from core.actors import Actor
from core.shapes import SnakeShape
from core.tenancy import current_tenant_id
from core.writes import locked
from proposals.board.query import USER_SOURCE, BoardQuery
from proposals.models import Proposal
from proposals.models.counts import NO_DEADLINE, NO_PROJECT, BoardCount
from proposals.status import BOARD_STATUSES, ON_BOARD, as_column, board_statuses

MAX_SOURCES = 1000

Column = Literal["kind", "task_id"]


class Facets(SnakeShape):
    sources: list[str]
    status_counts: dict[str, int]


def facets(actor: Actor, status: str = "") -> Facets:
    """The counts cover the whole board. The sources follow `status` and no other filter."""
    return Facets(_sources(actor, status), status_counts(actor))


def status_counts(actor: Actor, column: Column = "kind", value: str | None = None) -> dict[str, int]:
    kept, due_today = _kept(actor, column), _due_today(actor)
    if value is not None:
        kept, due_today = kept.filter(value=value), due_today.filter(**{column: value})
    found = Counter(dict.fromkeys(BOARD_STATUSES, 0))
    for status, count in (
        kept.values_list("status")
        .annotate(n=Sum("count"))
        .union(due_today.values_list("status").annotate(n=Count("*")), all=True)
    ):
        found[status] += int(count)
    return dict(found)


def kinds(actor: Actor) -> list[str]:
    """The kinds that are on the board, for a filter's choices."""
    return _values(actor, "kind", "")


def total(actor: Actor, query: BoardQuery) -> int | None:
    """None for the filters that no kept count answers."""
    if query.q or query.needs_me or (query.kind and query.source):
        return None
    if query.source:
        found = status_counts(actor, "task_id", query.task_id)
    else:
        found = status_counts(actor, "kind", query.kind or None)
    return found[query.status] if query.status else sum(found.values())


def _sources(actor: Actor, status: str) -> list[str]:
    return [task_id or USER_SOURCE for task_id in _values(actor, "task_id", status)]


def _values(actor: Actor, column: Column, status: str) -> list[str]:
    kept, due_today = _kept(actor, column), _due_today(actor)
    if status:
        kept, due_today = kept.filter(status=status), due_today.filter(status=status)
    present = kept.values("value").annotate(n=Sum("count")).filter(n__gt=0).order_by("value")
    found = {
        *present.values_list("value", flat=True)[:MAX_SOURCES],
        *due_today.values_list(column, flat=True).distinct().order_by(column)[:MAX_SOURCES],
    }
    return sorted(found)[:MAX_SOURCES]


def _kept(actor: Actor, column: Column) -> QuerySet[Any]:
    """All but the undecided proposals that are due today, whose status depends on the hour."""
    today = timezone.now().date()
    rows = BoardCount.objects.filter(tenant_id=actor.tenant_id, column=column).exclude(state="undecided", due=today)
    if actor.project_ids is not None:
        rows = rows.filter(project_id__in=actor.project_ids, scope_project_id__in=[NO_PROJECT, *actor.project_ids])
    status = Case(
        When(~Q(state="undecided"), F("state")), When(due__gt=today, then=Value("pending")), default=Value("expired")
    )
    return rows.annotate(status=status)


def _due_today(actor: Actor) -> QuerySet[Any]:
    now = timezone.now()
    midnight = datetime.combine(now.date(), time(), now.tzinfo)
    today = Q(expires_at__gte=midnight, expires_at__lt=midnight + timedelta(days=1))
    rows = Proposal.objects.visible_to(actor).filter(ON_BOARD, today, closed_as="", reviewed_at=None)
    return rows.annotate(status=as_column({status: board_statuses()[status] for status in ("pending", "expired")}))


def compact() -> None:
    """Merges the days that are over into one `expired` count each, and drops the counts that reached zero."""
    tenant_id = current_tenant_id()
    assert tenant_id is not None
    with locked(tenant_id):
        own = BoardCount.objects.filter(tenant_id=tenant_id)
        # Not yesterday's, so that a host whose clock is behind still finds its day.
        over = own.filter(Q(state="undecided", due__lt=timezone.now().date() - timedelta(days=1)) | Q(state="expired"))
        key = ("tenant_id", "project_id", "scope_project_id", "column", "value")
        merged = [
            BoardCount(state="expired", due=NO_DEADLINE, count=count, **dict(zip(key, values, strict=True)))
            for *values, count in over.values_list(*key).annotate(Sum("count"))
        ]
        over.delete()
        BoardCount.objects.bulk_create(merged)
        own.filter(count=0).delete()
