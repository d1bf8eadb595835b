"""What became of a proposal, for an agent that waits to hear."""

import time

from audit.models import AuditEvent
from core.shapes import SnakeShape
from core.web_threads import WAITING_FOR_DECISIONS, may_wait
from proposals.models import Proposal
from proposals.status import BoardStatus, board_statuses, status_of

MAX_WAIT = 30
POLL_SECONDS = 0.2
_EVENTS = ["review_needed", "review_waived", "decided", *Proposal.Closed.values]


class Decision(SnakeShape):
    status: BoardStatus
    note: str | None


def decision_on(proposal: Proposal, wait: float = 0) -> Decision:
    """Waits up to `wait` seconds while it is pending, if there is room to."""
    if wait:
        with may_wait(WAITING_FOR_DECISIONS) as has_room:
            _wait_while_pending(proposal, wait if has_room else 0)
    status = status_of(proposal, board_statuses())
    return Decision(status, None if status == "pending" else _last_note(proposal))  # type: ignore[arg-type]


def _wait_while_pending(proposal: Proposal, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0 and status_of(proposal, board_statuses()) == "pending":
        time.sleep(min(POLL_SECONDS, left))


def _last_note(proposal: Proposal) -> str | None:
    events = AuditEvent.objects.filter(subject_id=str(proposal.pk), action__in=[f"proposal.{name}" for name in _EVENTS])
    last = events.order_by("-seq").first()
    return last.data.get("note") if last else None
