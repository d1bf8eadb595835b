"""What has happened to a proposal, from its audit events and comments."""

from datetime import datetime
from typing import NamedTuple

from audit.models import AuditEvent
from proposals.models import Proposal

MOST_ENTRIES = 200

_DEEDS = {
    "proposal.created": ("proposed this", "git-pull-request", "plain"),
    "proposal.evaluation_started": ("started an evaluation", "play", "plain"),
    "proposal.review_needed": ("requested review", "circle-dot", "warn"),
    "proposal.review_waived": ("passed it without review", "chevrons-up", "warn"),
    "proposal.refused": ("asked for review, and the gate refused", "circle-x", "bad"),
    "proposal.applied": ("put it into effect", "zap", "good"),
    "proposal.rolled_back": ("rolled it back", "undo-2", "warn"),
    "proposal.rejected": ("rejected it", "circle-x", "bad"),
    "proposal.quarantined": ("quarantined it", "triangle-alert", "bad"),
    "proposal.withdrawn": ("withdrew it", "x", "plain"),
    "proposal.superseded": ("found it out of date, so it is superseded", "clock", "plain"),
    "proposal.delivery_failed": ("could not deliver it", "triangle-alert", "bad"),
    "proposal.delivery_retried": ("retried the delivery", "play", "plain"),
    "approve": ("approved it", "circle-check", "good"),
    "escalate": ("escalated it", "chevrons-up", "warn"),
}


class Entry(NamedTuple):
    at: datetime
    who: str
    deed: str
    icon: str
    tone: str
    text: str = ""
    run_id: str = ""


def timeline_of(proposal: Proposal) -> list[Entry]:
    """The latest entries, oldest first."""
    events = AuditEvent.objects.filter(subject_id=str(proposal.pk)).exclude(action="proposal.commented")
    entries = [_entry(event) for event in events.order_by("-seq")[:MOST_ENTRIES] if not _is_told_twice(event)][::-1]
    entries += [
        Entry(comment.created_at, comment.author_name, "commented", "message-square", "info", comment.text)
        for comment in proposal.comments.order_by("-created_at")[:MOST_ENTRIES]
    ]
    return sorted(entries, key=lambda entry: entry.at)[-MOST_ENTRIES:]


def _is_told_twice(event: AuditEvent) -> bool:
    """The event that closes the proposal follows these decisions, with the same note."""
    return event.data.get("decision") in ("reject", "withdraw")


def _entry(event: AuditEvent) -> Entry:
    facts = event.data
    unlisted = (f"recorded: {event.action.partition('.')[2].replace('_', ' ')}", "circle-dashed", "plain")
    deed, icon, tone = _DEEDS.get(facts.get("decision", event.action), unlisted)
    deed += " as the only reviewer" if facts.get("soleReviewer") else ""
    deed += " without evidence" if facts.get("withoutEvidence") else ""
    return Entry(
        event.created_at, event.actor_name, deed, icon, tone, facts.get("note", ""), facts.get("evalRunId", "")
    )
