"""Numbered pages whose cost does not depend on the length of the list."""

from functools import cached_property
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

T = TypeVar("T")

COUNTED_AHEAD = 1000


class CappedPaginator(Paginator[T]):
    """Counts no further than `most` rows."""

    most = 10_000

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return rows.order_by().values("pk")[: self.most].count() if isinstance(rows, QuerySet) else len(rows)

    @property
    def is_capped(self) -> bool:
        return self.count == self.most


def numbered_page(rows: Any, size: int, number: str) -> Page[Any]:
    """The count reaches a little past the page, so that every row can be paged to."""
    asked = max(int(number[:12]), 1) if number.isdecimal() else 1
    paginator: CappedPaginator[Any] = CappedPaginator(rows, size)
    paginator.most = (asked - 1) * size + COUNTED_AHEAD
    return paginator.get_page(asked)
