"""Filtering, ordering and paging the board."""

from dataclasses import dataclass

from django.db.models import F, OrderBy, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.services.members import is_sole_reviewer
from core.actors import Actor, Role
from core.models import TenantQuerySet
from proposals.board import counts
from proposals.board.query import MAX_PAGE, BoardQuery
from proposals.models import Proposal
from proposals.services.records import folded
from proposals.status import BOARD_STATUSES, ON_BOARD, as_column, board_statuses

# No one index holds all that has expired.
_PARTS = {"expired": [Q(closed_as="", reviewed_at=None), Q(closed_as="superseded")]}


@dataclass(frozen=True)
class BoardPage:
    rows: QuerySet[Proposal]
    """In order, each with its `status`. Not yet read, so `select_related` and `defer` can follow."""
    total: int


def on_board(actor: Actor) -> TenantQuerySet[Proposal]:
    """What the actor may see, each with its `status`."""
    return _visible(actor).defer("search_text").annotate(status=as_column(board_statuses()))


def waiting_for(actor: Actor) -> QuerySet[Proposal]:
    """What the actor can decide now: `approvals.refusal` as a query."""
    roles = [role for role in Role if actor.has(role)] if actor.kind == "user" else []
    is_open = Q(approval__decision="", approval__expires_at__gt=timezone.now(), approval__required_role__in=roles)
    rows = _visible(actor).filter(board_statuses()["pending"], is_open)
    if actor.project_ids is not None:
        rows = rows.filter(scope_project__isnull=False)
    if actor.via == "console" and is_sole_reviewer(actor):
        return rows
    return rows.alias(barred=Cast("approval__barred", TextField())).exclude(barred__contains=f'"{actor.ref}"')


def page(actor: Actor, query: BoardQuery) -> BoardPage:
    """At most two queries, with `rows` read."""
    matching = _matching(actor, query)
    total = counts.total(actor, query)
    if total is None:
        total = matching.count()
    start = min(query.offset, total)
    end = start + min(query.limit, MAX_PAGE)
    rows = on_board(actor).order_by(*_order(query))
    if start == total:
        return BoardPage(rows.none(), total)
    first, *others = _stretches(matching, query)
    if not others:
        # Skipping reads ids from an index, so that only the page's own rows are loaded.
        return BoardPage(rows.filter(pk__in=first.values("pk")[start:end]), total)
    heads = [Proposal.unscoped.filter(pk__in=part.values("pk")[:end]).values("pk") for part in (first, *others)]
    return BoardPage(rows.filter(pk__in=heads[0].union(*heads[1:], all=True))[start:end], total)


def _visible(actor: Actor) -> TenantQuerySet[Proposal]:
    return Proposal.objects.visible_to(actor).filter(ON_BOARD)


def _matching(actor: Actor, query: BoardQuery) -> QuerySet[Proposal]:
    rows = waiting_for(actor) if query.needs_me else _visible(actor)
    if query.status:
        rows = rows.filter(board_statuses()[query.status])
    if query.kind:
        rows = rows.filter(kind=query.kind)
    if query.source:
        rows = rows.filter(task_id=query.task_id)
    if query.q:
        rows = rows.filter(search_text__contains=folded(query.q))
    return rows


def _order(query: BoardQuery) -> list[OrderBy]:
    """Ties go by age and then id, in the same direction. Rows that lack the date come last either way."""
    columns = dict.fromkeys([query.sort, "created_at", "id"])
    return [OrderBy(F(column), descending=query.dir == "desc", nulls_last=True) for column in columns]


def _stretches(rows: QuerySet[Proposal], query: BoardQuery) -> list[QuerySet[Proposal]]:
    """Cuts the list into parts that an index holds in order.

    No index holds a status, which depends on the time, or puts missing dates last in both directions.
    """
    columns = dict.fromkeys([query.sort, "created_at", "id"])
    parts = [Q()]
    if query.sort == "status":
        del columns["status"]
        statuses = [query.status] if query.status else BOARD_STATUSES
        parts = [board_statuses()[status] & part for status in statuses for part in _PARTS.get(status, [Q()])]
    elif query.sort in ("reviewed_at", "applied_at"):
        parts = [Q(**{f"{query.sort}__isnull": is_missing}) for is_missing in (False, True)]
    elif query.sort == "created_at":
        parts = _PARTS.get(query.status, parts)
    sign = "-" if query.dir == "desc" else ""
    return [rows.filter(part).order_by(*(sign + column for column in columns)) for part in parts]
