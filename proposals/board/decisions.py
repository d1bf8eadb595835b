"""What became of a proposal, for an agent that waits to hear."""

import threading
import time

from audit.models import AuditEvent
from core.shapes import SnakeShape
from proposals.models import Proposal
from proposals.status import BoardStatus, board_statuses, status_of

MAX_WAIT = 30
POLL_SECONDS = 0.2
# A waiting request holds one of a web process's few threads, so most of them are kept for other work.
_WAITING_ROOM = threading.BoundedSemaphore(2)
_EVENTS = ["review_needed", "review_waived", "decided", *Proposal.Closed.values]


class Decision(SnakeShape):
    status: BoardStatus
    note: str | None


def decision_on(proposal: Proposal, wait: float = 0) -> Decision:
    """Waits up to `wait` seconds while it is pending, if there is room to."""
    deadline = time.monotonic() + wait
    if wait and _WAITING_ROOM.acquire(blocking=False):
        try:
            while status_of(proposal, board_statuses()) == "pending" and (left := deadline - time.monotonic()) > 0:
                time.sleep(min(POLL_SECONDS, left))
        finally:
            _WAITING_ROOM.release()
    status = status_of(proposal, board_statuses())
    return Decision(status, None if status == "pending" else _last_note(proposal))  # type: ignore[arg-type]


def _last_note(proposal: Proposal) -> str | None:
    events = AuditEvent.objects.filter(subject_id=str(proposal.pk), action__in=[f"proposal.{name}" for name in _EVENTS])
    last = events.order_by("-seq").first()
    return last.data.get("note") if last else None
