"""What a notification says."""

import html
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.utils.text import Truncator

from audit.models import Delivery

HEADLINES = {
    "proposal.review_needed": "Review needed",
    "proposal.applied": "Promoted",
    "proposal.rolled_back": "Rolled back",
    "live.rolled_back": "Rolled back",
    "approve": "Approved",
    "reject": "Rejected",
    "escalate": "Escalated",
    "withdraw": "Withdrawn",
}

TITLE_LOOKUPS: list[Callable[[str], str | None]] = []
"""From a proposal's id to its title. Events hold no title, and it is read when sending, so an erased one stays so."""


@dataclass(frozen=True)
class Message:
    headline: str
    title: str
    detail: str
    link: str
    payload: dict[str, Any]

    def for_slack(self) -> dict[str, Any]:
        # Users' words go only into plain_text blocks, where Slack makes no mention or link of them.
        return {
            "text": html.escape(f"{self.headline}: {self.title}", quote=False),
            "mrkdwn": False,
            "blocks": [
                {"type": "section", "text": {"type": "mrkdwn", "text": f"*<{self.link}|{self.headline}>*"}},
                {"type": "section", "text": _plain_text(self.title)},
                {"type": "context", "elements": [_plain_text(self.detail)]},
            ],
        }


def _plain_text(text: str) -> dict[str, Any]:
    return {"type": "plain_text", "text": text, "emoji": False}


def _one_line(text: object) -> str:
    return Truncator(" ".join(str(text).split())).chars(200)


def message_of(delivery: Delivery) -> Message:
    tenant = delivery.tenant.slug
    if (event := delivery.event) is None:
        link = f"{settings.PAWL_PUBLIC_URL}/"
        payload = {"type": "test", "timestamp": delivery.created_at, "data": {"tenant": tenant, "url": link}}
        return Message("Test", "Notifications reach this channel.", f"From {tenant}", link, payload)
    if event.action == "live.rolled_back":
        moved = f"{event.data.get('fromVersion')} to {event.data.get('toVersion', 'the version of the scope above')}"
        subject = {"title": f"{event.data['agentId']} from {moved}", "url": f"{settings.PAWL_PUBLIC_URL}/"}
    else:
        title = next(filter(None, (lookup(event.subject_id) for lookup in TITLE_LOOKUPS)), "A proposal")
        link = f"{settings.PAWL_PUBLIC_URL}/proposals/{event.subject_id}"
        subject = {"proposalId": event.subject_id, "title": title, "url": link}
    who = {"actor": event.actor, "actorName": event.actor_name, "tenant": tenant, "projectId": event.project_id}
    said = event.data.get("note") or event.data.get("reason")
    return Message(
        headline=HEADLINES[event.data.get("decision", event.action)],
        title=_one_line(subject["title"]),
        detail=_one_line(f"By {event.actor_name} in {tenant}" + (f": {said}" if said else "")),
        link=subject["url"],
        payload={
            "type": event.action,
            "timestamp": event.created_at,
            "data": {**event.data, **subject, **who, "auditSeq": event.seq},
        },
    )
