"""Proposals as lists and pages show them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db.models import Case, Q, QuerySet, When
from django.utils import timezone

from evaluations.models import EvalRun
from evaluations.views.verdicts import verdict_of
from proposals.models import Proposal
from proposals.status import BEFORE_REQUEST, ON_BOARD, as_column, block_statuses, board_statuses, in_block_status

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


def _other_statuses() -> dict[str, Q]:
    """For kinds that are not releases, in the nearest of a release's words. The conditions exclude each other."""
    board = board_statuses()
    return {
        **{closed: Q(closed_as=closed) for closed in Proposal.Closed.values},
        "draft": Q(closed_as="", asked_at=None, applied_at=None),
        "in-review": ON_BOARD & board["pending"],
        "expired": ON_BOARD & board["expired"] & Q(closed_as=""),
        "approved": ON_BOARD & board["approved"],
        "applied": board["applied"] & Q(rolled_back_at=None),
        "rolled-back": Q(rolled_back_at__isnull=False),
    }


def standing() -> Case:
    """A proposal's status in the console."""
    return Case(When(family__in=RELEASES, then=as_column(block_statuses())), default=as_column(_other_statuses()))


def with_standing(rows: QuerySet[Proposal], status: str) -> QuerySet[Proposal]:
    of_releases, of_others = block_statuses().get(status), _other_statuses().get(status)
    if of_releases is None:
        return rows.none() if of_others is None else rows.filter(of_others).exclude(family__in=RELEASES)
    if status in BEFORE_REQUEST:
        # A whole version is requested as it is proposed. With one family, the index holds the rows in order.
        return in_block_status(rows.filter(family="block"), status)
    if of_others is None:
        return rows.filter(of_releases, family__in=RELEASES)
    # No index serves an OR, so what both sides imply comes first.
    shared = {
        "draft": Q(asked_at=None, closed_as=""),
        "expired": ON_BOARD & Q(closed_as="", reviewed_at=None),
        "superseded": Q(closed_as="superseded"),
    }
    is_release = Q(family__in=RELEASES)
    return rows.filter(shared.get(status, of_others), is_release & of_releases | ~is_release & of_others)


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
