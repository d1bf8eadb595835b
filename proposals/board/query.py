from typing import Annotated, Literal

from msgspec import Meta

from core.shapes import SnakeShape
from proposals.status import BoardStatus

MAX_PAGE = 200
USER_SOURCE = "user"

Sort = Literal["created_at", "kind", "status", "reviewed_at", "applied_at"]
Whole = Annotated[int, Meta(le=2**63 - 1)]


class BoardQuery(SnakeShape):
    """An empty filter is no filter."""

    status: Literal[BoardStatus, ""] = ""
    kind: str = ""
    source: Annotated[str, Meta(description="A task's id, or `user` for what no task raised.")] = ""
    q: Annotated[str, Meta(max_length=1000, description="Literal text in the payload or reasoning, in any case.")] = ""
    needs_me: Annotated[bool, Meta(description="Only what the caller can decide now.")] = False
    sort: Sort = "created_at"
    dir: Literal["asc", "desc"] = "desc"
    limit: Annotated[Whole, Meta(ge=1, description=f"A page holds at most {MAX_PAGE}.")] = 25
    offset: Annotated[Whole, Meta(ge=0)] = 0
    include_facets: bool = True

    @property
    def task_id(self) -> str:
        return "" if self.source == USER_SOURCE else self.source
