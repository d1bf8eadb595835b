"""The action that the demo's inbox shows."""

from core.actors import Actor
from proposals.actions.payloads import FILE_UPSERT
from proposals.actions.proposing import ActionDraft, propose
from proposals.models import Proposal
from proposals.services import review
from registry.services.files import create_app

_REPLY = """Hello {name},

We have your message about a payment, and the billing team will answer within {wait}.

The support team
"""
_TARGETS = """# Hours until a first answer is due.
account: 24
billing: {billing}
technical: 24
"""


def _files(wait: str, hours: int) -> dict[str, list[dict[str, str]]]:
    return {
        "files": [
            {"path": "replies/billing.md", "content": _REPLY.format(name="{{ name }}", wait=wait)},
            {"path": "targets.yaml", "content": _TARGETS.format(billing=hours)},
        ]
    }


def seed_action(agent: Actor, reviewer: Actor) -> Proposal:
    """Makes an app whose first files are approved, and returns a change to them that awaits review."""
    app_id = str(create_app(agent, "Help desk").pk)
    first = ActionDraft(FILE_UPSERT, _files("two working days", 48), "The first replies and targets.", app_id)
    review.decide(reviewer, propose(agent, first), "approve")
    why = "People who were charged twice write again when they hear nothing for a day. This shortens the promised wait."
    return propose(agent, ActionDraft(FILE_UPSERT, _files("one working day", 24), why, app_id, "weekly-review"))
