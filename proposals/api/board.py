from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from msgspec import Meta

from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.shapes import Reason, SnakeShape
from promotions.services import approvals
from proposals import board
from proposals.actions import delivery, proposing
from proposals.actions.payloads import FILE_UPSERT
from proposals.board.decisions import MAX_WAIT, Decision, decision_on
from proposals.kinds import kind_of
from proposals.models import Proposal
from proposals.models.actions import Execution
from proposals.services import outcomes, review
from proposals.status import BoardStatus


class BoardItem(SnakeShape):
    id: UUID
    workspace_id: UUID
    kind: str
    title: str
    status: BoardStatus
    payload: Any
    app_id: UUID | None
    created_by_task: str | None
    created_at: datetime
    expires_at: datetime
    reviewed_at: datetime | None
    reviewed_by: str | None
    applied_at: datetime | None
    review_note: Annotated[str, Meta(description="Only in the answer to a decision.")] | None
    apply_result: Annotated[dict[str, str], Meta(description="Only in the answer to an approval.")] | None


class Board(SnakeShape):
    items: list[BoardItem]
    total: int
    facets: board.Facets | None


class WithNote(SnakeShape):
    note: Reason | None = None


class Waiting(SnakeShape):
    wait: Annotated[float, Meta(ge=0, le=MAX_WAIT, description="Seconds to wait at most while it is pending.")] = 0


class ActionDelivery(SnakeShape):
    status: Literal["pending", "delivered", "failed", "cancelled"]
    attempts: int
    error: str | None
    next_attempt_at: datetime | None


def _present(row: Any) -> BoardItem:
    return BoardItem(
        id=row.pk,
        workspace_id=row.tenant_id,
        kind=row.kind,
        title=row.title,
        status=row.status,
        payload=row.payload,
        app_id=row.target_id if row.kind == FILE_UPSERT else None,
        created_by_task=row.task_id or None,
        created_at=row.created_at,
        expires_at=row.expires_at,
        reviewed_at=row.reviewed_at,
        reviewed_by=row.reviewed_by or None,
        applied_at=row.applied_at,
        review_note=None,
        apply_result=None,
    )


def _screen(_: ApiViewSet, body: proposing.ActionDraft) -> proposing.Screened:
    return proposing.screen(body)


class BoardViewSet(ApiViewSet):
    def _one(self, proposal_id: object) -> Proposal:
        return board.on_board(self.actor).find(self.actor, pk=proposal_id)

    def _item(self, proposal_id: object) -> BoardItem:
        return _present(self._one(proposal_id))

    def _decide(self, proposal_id: str, decision: approvals.Decision, body: WithNote) -> BoardItem:
        proposal = self._one(proposal_id)
        review.decide(self.actor, proposal, decision, body.note or "")
        item = self._item(proposal_id)
        item.review_note = body.note or None
        item.apply_result = kind_of(proposal).result(proposal) if proposal.applied_at else None
        return item

    @endpoint("GET", "/api/proposals/board", "board.list")
    def index(self, query: board.BoardQuery) -> Board:
        """Proposals of every kind that have asked for a decision.

        `status_counts` ignores every filter, and `sources` follows `status` alone.
        """
        page = board.page(self.actor, query)
        facets = board.facets(self.actor, query.status) if query.include_facets else None
        return Board([_present(row) for row in page.rows], page.total, facets)

    @endpoint("POST", "/api/proposals", "actions.propose", Role.MEMBER, status=201, prepare=_screen)
    def create(self, body: proposing.ActionDraft) -> BoardItem:
        """Raises an action: `app.file_upsert`, `script.upsert` or a kind that an admin defined."""
        return self._item(proposing.propose_screened(self.actor, self.prepared).pk)

    @endpoint("GET", "/api/proposals/{proposal_id}", "board.get")
    def retrieve(self, proposal_id: str) -> BoardItem:
        return self._item(proposal_id)

    @endpoint("POST", "/api/proposals/{proposal_id}/approve", "board.approve", Role.REVIEWER)
    def approve(self, proposal_id: str, body: WithNote) -> BoardItem:
        """If what the proposal stood on has moved, nothing is applied and its status becomes `expired`."""
        return self._decide(proposal_id, "approve", body)

    @endpoint("POST", "/api/proposals/{proposal_id}/reject", "board.reject", Role.REVIEWER)
    def reject(self, proposal_id: str, body: WithNote) -> BoardItem:
        return self._decide(proposal_id, "reject", body)

    @endpoint("POST", "/api/proposals/{proposal_id}/withdraw", "board.withdraw", Role.MEMBER)
    def withdraw(self, proposal_id: str, body: WithNote) -> BoardItem:
        """Takes a pending proposal back. Its author may, even with a service token."""
        return self._decide(proposal_id, "withdraw", body)

    @endpoint("GET", "/api/proposals/{proposal_id}/decision", "board.decision")
    def decision(self, proposal_id: str, query: Waiting) -> Decision:
        """A busy server may answer `pending` before `wait` is over. Ask again after `Retry-After`."""
        decision = decision_on(self._one(proposal_id), query.wait)
        if decision.status == "pending":
            self.headers["Retry-After"] = "1"
        return decision

    @endpoint("POST", "/api/proposals/{proposal_id}/rollback", "board.rollback", Role.REVIEWER)
    def roll_back(self, proposal_id: str, body: WithNote) -> BoardItem:
        """Only while what it wrote is still live. Its status stays `applied`."""
        outcomes.roll_back(self.actor, self._one(proposal_id), body.note or "")
        return self._item(proposal_id)

    @endpoint("GET", "/api/proposals/{proposal_id}/delivery", "actions.delivery")
    def delivery_state(self, proposal_id: str) -> ActionDelivery:
        """How sending an approved action to its executor is going."""
        row: Any = Execution.objects.find(self.actor, proposal=self._one(proposal_id))
        return ActionDelivery(
            row.status, row.attempts, row.error or None, row.due_at if row.status == "pending" else None
        )

    @endpoint("POST", "/api/proposals/{proposal_id}/retry", "actions.retry", Role.REVIEWER)
    def retry(self, proposal_id: str) -> BoardItem:
        """Sends it to its executor again, under the same idempotency key."""
        delivery.retry(self.actor, self._one(proposal_id))
        return self._item(proposal_id)

    @endpoint("POST", "/api/proposals/{proposal_id}/cancel", "actions.cancel", Role.REVIEWER)
    def cancel(self, proposal_id: str, body: WithNote) -> BoardItem:
        """Gives up on an approved action whose delivery failed, or that has no executor."""
        delivery.cancel(self.actor, self._one(proposal_id), body.note or "")
        return self._item(proposal_id)

    @endpoint("POST", "/api/proposals/{proposal_id}/applied", "actions.reportApplied", Role.MEMBER)
    def report_applied(self, proposal_id: str) -> BoardItem:
        """For a kind without an executor: its proposer has carried the approved action out."""
        delivery.report_applied(self.actor, self._one(proposal_id))
        return self._item(proposal_id)
