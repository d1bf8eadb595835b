"""What a notification says."""

import html
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.utils.text import Truncator

from audit.models import Delivery

HEADLINES = {
    "proposal.review_needed": "Review needed",
    "proposal.decided": "Decided",
    "proposal.applied": "Promoted",
    "proposal.rolled_back": "Rolled back",
}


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
    link = f"{settings.PAWL_PUBLIC_URL}/proposals/{event.subject_id}/"
    data = {
        **event.data,
        "proposalId": event.subject_id,
        "projectId": event.project_id,
        "tenant": tenant,
        "actor": event.actor,
        "actorName": event.actor_name,
        "auditSeq": event.seq,
        "url": link,
    }
    return Message(
        headline=str(event.data.get("decision", HEADLINES[event.action])).capitalize(),
        title=_one_line(event.data.get("title") or f"Proposal {event.subject_id}"),
        detail=_one_line(f"By {event.actor_name} in {tenant}"),
        link=link,
        payload={"type": event.action, "timestamp": event.created_at, "data": data},
    )
