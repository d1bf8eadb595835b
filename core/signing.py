"""Standard Webhooks signatures, for everything Pawl sends to a user's server."""

import base64
import secrets
from datetime import UTC, datetime
from typing import Annotated

from core.shapes import matching

WebhookSecret = Annotated[
    str,
    matching(
        r"whsec_([A-Za-z0-9+/]{4}){8,32}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?",
        "`whsec_` and at least 24 random bytes in base64.",
    ),
]


def new_webhook_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


def webhook_headers(secret: str, message_id: str, body: bytes) -> dict[str, str]:
    from standardwebhooks import Webhook

    now = datetime.now(UTC)
    return {
        "content-type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(message_id, now, body.decode()),
    }
