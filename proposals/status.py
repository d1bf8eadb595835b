"""Where a proposal stands. Each status is one condition, which serves both to show it and to filter by it.

The conditions of a table exclude each other, and compare deadlines with the time of reading.
"""

from typing import Any, Literal, get_args

from django.db.models import Case, CharField, Q, QuerySet, Value, When
from django.utils import timezone

from core.lookups import referring_to
from evaluations.models import EvalRun
from proposals.models import Proposal

BlockStatus = Literal[
    "draft",
    "evaluating",
    "evaluated",
    "not-better",
    "evaluation-failed",
    "in-review",
    "promoted",
    "refused",
    "rejected",
    "expired",
    "superseded",
    "rolled-back",
    "withdrawn",
]
BoardStatus = Literal["pending", "approved", "applied", "rejected", "expired"]
BLOCK_STATUSES: tuple[str, ...] = get_args(BlockStatus)
BOARD_STATUSES: tuple[str, ...] = get_args(BoardStatus)

ON_BOARD = Q(asked_at__isnull=False)
# Before it is requested, a proposal stands as its eval run does. `in` lets SQLite use an index on a boolean.
BEFORE_REQUEST: dict[str, dict[str, Any]] = {
    "evaluating": {"status__in": EvalRun.UNFINISHED},
    "evaluated": {"status": "completed", "passed__in": [True]},
    "not-better": {"status": "completed", "passed__in": [False]},
    "evaluation-failed": {"status__in": ["failed", "cancelled"]},
}


def block_statuses() -> dict[str, Q]:
    now = timezone.now()
    can_move = Q(applied_at=None, closed_as__in=["", "superseded"])
    unrequested = can_move & Q(promotion=None)
    undecided = Q(approval__isnull=False, closed_as="", reviewed_at=None)
    return {
        "draft": unrequested & Q(eval_run=None),
        **{
            status: unrequested & Q(**{f"eval_run__{lookup}": value for lookup, value in run.items()})
            for status, run in BEFORE_REQUEST.items()
        },
        "refused": can_move & Q(promotion__isnull=False, approval=None),
        "in-review": undecided & Q(expires_at__gt=now),
        "expired": undecided & Q(expires_at__lte=now),
        "superseded": Q(approval__isnull=False, closed_as="superseded"),
        "rejected": Q(closed_as="rejected"),
        "withdrawn": Q(closed_as="withdrawn"),
        "promoted": Q(applied_at__isnull=False, rolled_back_at=None),
        "rolled-back": Q(rolled_back_at__isnull=False),
    }


def in_block_status(rows: QuerySet[Proposal], status: str) -> QuerySet[Proposal]:
    if status in BEFORE_REQUEST:
        rows = referring_to(rows, "eval_run", EvalRun.objects.filter(kind=EvalRun.JUDGED, **BEFORE_REQUEST[status]))
    return rows.filter(block_statuses()[status])


def board_statuses() -> dict[str, Q]:
    """For the proposals that are `ON_BOARD`."""
    now = timezone.now()
    undecided = Q(closed_as="", reviewed_at=None)
    return {
        "pending": undecided & Q(expires_at__gt=now),
        "approved": Q(closed_as="", reviewed_at__isnull=False, applied_at=None),
        "applied": Q(applied_at__isnull=False),
        "rejected": Q(closed_as__in=["rejected", "quarantined", "withdrawn"]),
        "expired": (undecided & Q(expires_at__lte=now)) | Q(closed_as="superseded"),
    }


def as_column(statuses: dict[str, Q]) -> Case:
    """For `annotate(status=...)`."""
    return Case(*(When(condition, Value(name)) for name, condition in statuses.items()), output_field=CharField())


def status_of(proposal: Proposal, statuses: dict[str, Q]) -> str:
    return Proposal.objects.filter(pk=proposal.pk).values_list(as_column(statuses), flat=True).get() or ""
