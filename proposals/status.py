"""Where a proposal stands. Each status is one condition, which serves both to show it and to filter by it.

The conditions of a table exclude each other, and compare deadlines with the time of reading.
"""

from typing import Literal, get_args

from django.db.models import Case, CharField, Q, Value, When
from django.utils import timezone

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


def block_statuses() -> dict[str, Q]:
    now = timezone.now()
    can_move = Q(applied_at=None, closed_as__in=["", "superseded"])
    unrequested = can_move & Q(promotion=None)
    undecided = Q(approval__isnull=False, closed_as="", reviewed_at=None)
    return {
        "draft": unrequested & Q(eval_run=None),
        "evaluating": unrequested & Q(eval_run__status__in=EvalRun.UNFINISHED),
        "evaluated": unrequested & Q(eval_run__status="completed", eval_run__passed=True),
        "not-better": unrequested & Q(eval_run__status="completed", eval_run__passed=False),
        "evaluation-failed": unrequested & Q(eval_run__status__in=["failed", "cancelled"]),
        "refused": can_move & Q(promotion__isnull=False, approval=None),
        "in-review": undecided & Q(expires_at__gt=now),
        "expired": undecided & Q(expires_at__lte=now),
        "superseded": Q(approval__isnull=False, closed_as="superseded"),
        "rejected": Q(closed_as="rejected"),
        "withdrawn": Q(closed_as="withdrawn"),
        "promoted": Q(applied_at__isnull=False, rolled_back_at=None),
        "rolled-back": Q(rolled_back_at__isnull=False),
    }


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
