"""Proposals as lists and pages show them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db.models import Case, F, Q, QuerySet, Value, When
from django.utils import timezone

from evaluations.models import EvalRun
from evaluations.views.verdicts import verdict_of
from proposals.models import Proposal
from proposals.status import ON_BOARD, as_column, block_statuses, board_statuses, in_block_status

RELEASES = ("block", "version")

_KINDS = {
    "prompt-block": ("Prompt", "text"),
    "settings-block": ("Settings", "sliders-horizontal"),
    "agent-version": ("Agent version", "package"),
    "memory": ("Memory", "brain"),
    "app.file_upsert": ("Files", "folder"),
    "script.upsert": ("Script", "play"),
}


@dataclass(frozen=True)
class Row:
    proposal: Proposal
    status: str

    @property
    def kind_label(self) -> str:
        return kind_label(self.proposal.kind)

    @property
    def icon(self) -> str:
        return _KINDS.get(self.proposal.kind, ("", "zap"))[1]

    @property
    def is_open(self) -> bool:
        return self.status == "in-review"

    @property
    def is_due_soon(self) -> bool:
        return bool(self.proposal.expires_at and self.proposal.expires_at - timezone.now() < timedelta(days=1))

    @property
    def comparison(self) -> EvalRun | None:
        run = self.proposal.eval_run
        return run if run and run.kind == EvalRun.JUDGED and self.proposal.family in RELEASES else None

    @property
    def verdict(self) -> tuple[str, str] | None:
        return verdict_of(self.comparison) if self.comparison and self.comparison.summary else None


def kind_label(kind: str) -> str:
    return _KINDS[kind][0] if kind in _KINDS else kind


def standing() -> Case:
    """A proposal's status in the console: a release's own thirteen, and the nearest of those words for other kinds."""
    board = board_statuses()
    return Case(
        When(family__in=RELEASES, then=as_column(block_statuses())),
        When(rolled_back_at__isnull=False, then=Value("rolled-back")),
        When(~Q(closed_as=""), then=F("closed_as")),
        When(~ON_BOARD, then=Value("draft")),
        When(board["pending"], then=Value("in-review")),
        default=as_column(board),
    )


def with_standing(rows: QuerySet[Proposal], status: str) -> QuerySet[Proposal]:
    """No index holds a standing, so each is found by its own columns, or by a wider condition first."""
    if status in ("evaluating", "evaluated", "not-better", "evaluation-failed", "refused", "promoted"):
        return in_block_status(rows.filter(family__in=RELEASES), status)
    board = board_statuses()
    if status == "applied":
        return rows.filter(ON_BOARD, board["applied"], rolled_back_at=None).exclude(family__in=RELEASES)
    wider = {
        **{closed: Q(closed_as=closed) for closed in Proposal.Closed.values},
        "approved": ON_BOARD & board["approved"],
        "in-review": ON_BOARD & board["pending"],
        "rolled-back": Q(rolled_back_at__isnull=False),
    }
    return rows.filter(wider.get(status, Q(applied_at=None))).alias(standing=standing()).filter(standing=status)


def rows_of(ids: Iterable[UUID]) -> list[Row]:
    """In the order given, with one query."""
    ids = list(ids)
    found = (
        Proposal.objects.related(
            "agent", "approval", "promotion", "eval_run", "execution", "scope_org", "scope_project"
        )
        .defer("payload", "search_text", "reasoning")
        .annotate(standing=standing())
        .in_bulk(ids)
    )
    return [Row(found[pk], found[pk].standing) for pk in ids]
