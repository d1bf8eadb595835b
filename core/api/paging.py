"""Keyset pages with sealed cursors."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Annotated, TypeVar

from django.core import signing
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from msgspec import Meta

from core.actors import Actor
from core.errors import BadInput
from core.shapes import Page, Shape, parse
from core.text import digest

M = TypeVar("M", bound=Model)

NEWEST_FIRST = ("-created_at", "-id")
CURSOR_LIFE = timedelta(days=1)


class PageQuery(Shape):
    limit: Annotated[int, Meta(ge=1, le=100)] = 25
    cursor: Annotated[str, Meta(description="The previous page's `nextCursor`.")] = ""


def page(rows: QuerySet[M], order: Sequence[str], request: HttpRequest, actor: Actor) -> Page[M]:
    asked = {name: request.GET[name] for name in ("limit", "cursor") if name in request.GET}
    query = parse(asked, PageQuery, strict=False)
    filters = {name: values for name, values in request.GET.lists() if name not in asked}
    seal = digest([request.path, filters, actor.tenant_id, actor.ref])
    if query.cursor:
        try:
            rows = rows.filter(after(order, signing.loads(query.cursor, salt=seal, max_age=CURSOR_LIFE)))
        except signing.BadSignature as error:
            raise BadInput(
                "`cursor` is for another list, other filters or another caller, or is over a day old. "
                "Start again without it."
            ) from error
    found = list(rows.order_by(*order)[: query.limit + 1])
    if len(found) <= query.limit:
        return Page(found, has_more=False)
    position = [str(getattr(found[-2], column.lstrip("-"))) for column in order]
    return Page(found[:-1], has_more=True, next_cursor=signing.dumps(position, salt=seal))


def after(order: Sequence[str], position: Sequence[str]) -> Q:
    column, beyond = order[0].lstrip("-"), "lt" if order[0].startswith("-") else "gt"
    past = Q(**{f"{column}__{beyond}": position[0]})
    if len(order) == 1:
        return past
    # The leading bound is what lets an index seek to the position.
    return Q(**{f"{column}__{beyond}e": position[0]}) & (past | after(order[1:], position[1:]))
