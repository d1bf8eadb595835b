"""One POST to a user's server, and what may be kept of how it went."""

from collections.abc import Mapping
from datetime import datetime

import msgspec
from django.conf import settings
from django.utils import timezone

from core.addresses import Blocked
from core.shapes import Shape

TIMEOUT = 15


class Attempt(Shape):
    """The receiver's answer is not kept: it may repeat the secret URL, or come from a private server."""

    at: datetime = msgspec.field(default_factory=timezone.now)
    status: int | None = None
    error: str | None = None
    retry_after: int | None = None


def post(url: str, body: bytes, headers: Mapping[str, str], receiver: str) -> Attempt:
    """`receiver` names it in an error."""
    from core.outbound import TooLarge, Unreachable, post_once

    try:
        reply = post_once(settings.PAWL_OUTBOUND_ALLOW, url, body, headers, TIMEOUT)
    except (Blocked, TooLarge, Unreachable) as error:
        return Attempt(error=str(error))
    if 200 <= reply.status < 300:
        return Attempt(status=reply.status)
    asked = reply.headers.get("Retry-After", "")
    return Attempt(
        status=reply.status,
        error=f"{receiver} answered {reply.status}.",
        retry_after=int(asked[:9]) if asked.isdecimal() else None,
    )
