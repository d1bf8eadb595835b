"""A prompt or settings proposal on the wire."""

from collections.abc import Iterable
from datetime import datetime
from typing import cast
from uuid import UUID

from accounts.scopes import Scope
from core.shapes import JsonObject, Shape
from evaluations.api.evaluation import Evaluation, evaluation_of
from promotions.services.live import serving_ids
from proposals import models
from proposals.services.blocks import Tier
from proposals.status import BlockStatus, as_column, block_statuses


class ProposalChange(Shape):
    block_id: str
    from_version: str
    content: JsonObject


class ProposalCandidate(Shape):
    agent_version: str
    block_version: str
    pins_digest: str


class ProposalPromotion(Shape):
    id: UUID
    status: str
    approval_id: UUID | None = None
    live_now: bool | None = None
    without_evidence: bool = False


class RolledBack(Shape):
    at: datetime
    promotion_id: UUID
    by: str
    reason: str = ""


class Withdrawn(Shape):
    at: datetime
    by: str
    reason: str


class Proposal(Shape):
    id: UUID
    agent_id: str
    from_version: str
    scope: Scope
    tier: Tier
    change: ProposalChange
    hypothesis: str
    drafter: JsonObject
    status: BlockStatus
    created_at: datetime
    updated_at: datetime
    evidence: JsonObject | None = None
    candidate: ProposalCandidate | None = None
    evaluation: Evaluation | None = None
    promotion: ProposalPromotion | None = None
    rolled_back: RolledBack | None = None
    withdrawn: Withdrawn | None = None


def present_all(ids: Iterable[UUID]) -> list[Proposal]:
    """In the order given, with two queries."""
    ids = list(ids)
    rows = (
        models.Proposal.objects.related(
            "eval_run__suite_version__suite",
            "promotion__approval",
            "promotion__scope_project",
            *(f"block_change__{name}" for name in ("from_block", "candidate", "candidate_block", "rollback")),
        )
        .defer("search_text", "block_change__from_block__content", "block_change__candidate_block__content")
        .annotate(status=as_column(block_statuses()))
        .in_bulk(ids)
    )
    live = serving_ids(row.promotion for row in rows.values() if row.promotion and row.applied_at)
    return [_present(rows[pk], cast(BlockStatus, rows[pk].status), live) for pk in ids]


def _present(row: models.Proposal, status: BlockStatus, live: dict[UUID, UUID]) -> Proposal:
    change, payload, run = row.block_change, row.payload, row.eval_run
    answer = Proposal(
        id=row.pk,
        agent_id=payload["agentId"],
        from_version=payload["fromVersion"],
        scope=row.scope,
        tier=cast(Tier, row.kind),
        change=ProposalChange(payload["blockId"], change.from_block.version, payload["content"]),
        hypothesis=row.reasoning,
        drafter=change.drafter,
        status=status,
        created_at=row.created_at,
        updated_at=max(row.updated_at, run.completed_at) if run and run.completed_at else row.updated_at,
        evidence=change.evidence,
        evaluation=evaluation_of(run) if run else None,
    )
    if change.candidate and change.candidate_block:
        candidate = change.candidate
        answer.candidate = ProposalCandidate(candidate.version, change.candidate_block.version, candidate.pins_digest)
    if promotion := row.promotion:
        live_now = live[promotion.pk] == promotion.to_version_id if promotion.pk in live else None
        answer.promotion = ProposalPromotion(
            promotion.pk, promotion.status, promotion.approval_id, live_now, promotion.without_evidence
        )
    if undone := change.rollback:
        answer.rolled_back = RolledBack(undone.created_at, undone.pk, undone.requested_by, undone.reason)
    if row.closed_at and status == "withdrawn":
        answer.withdrawn = Withdrawn(row.closed_at, row.closed_by, row.closed_reason)
    return answer
