"""One attempt at one message."""

from datetime import datetime

import msgspec
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils import timezone

from audit.models import Channel, Delivery
from audit.services.messages import message_of
from core.addresses import Blocked
from core.shapes import Shape
from core.signing import webhook_headers

TIMEOUT = 15


class Attempt(Shape):
    """The receiver's answer is not kept: it may repeat the secret URL, or come from a private server."""

    at: datetime = msgspec.field(default_factory=timezone.now)
    status: int | None = None
    error: str | None = None
    retry_after: int | None = None


def send(delivery: Delivery) -> Attempt:
    return _email(delivery) if delivery.channel.kind == Channel.Kind.EMAIL else _post(delivery)


def _post(delivery: Delivery) -> Attempt:
    from core.outbound import TooLarge, Unreachable, post_once

    channel, message = delivery.channel, message_of(delivery)
    if channel.kind == Channel.Kind.SLACK:
        body, headers = msgspec.json.encode(message.for_slack()), {"content-type": "application/json"}
    else:
        body = msgspec.json.encode(message.payload)
        headers = webhook_headers(channel.secret, str(delivery.pk), body)
    try:
        reply = post_once(settings.PAWL_OUTBOUND_ALLOW, channel.url, body, headers, TIMEOUT)
    except (Blocked, TooLarge, Unreachable) as error:
        return Attempt(error=str(error))
    if 200 <= reply.status < 300:
        return Attempt(status=reply.status)
    asked = reply.headers.get("Retry-After", "")
    return Attempt(
        status=reply.status,
        error=f"{channel.destination} answered {reply.status}.",
        retry_after=int(asked[:9]) if asked.isdecimal() else None,
    )


def _email(delivery: Delivery) -> Attempt:
    if not settings.PAWL_SENDS_EMAIL:
        return Attempt(error="No mail server is set in EMAIL_URL.")
    message = message_of(delivery)
    email = EmailMessage(
        f"[Pawl] {message.headline}: {message.title}",
        f"{message.title}\n{message.detail}\n\n{message.link}\n",
        to=delivery.channel.recipients,
        headers={"Message-ID": f"<{delivery.pk}@pawl>", "Auto-Submitted": "auto-generated"},
        connection=get_connection(timeout=TIMEOUT),
    )
    try:
        email.send()
    except (OSError, ValueError) as error:
        return Attempt(error=f"The mail server did not take the message ({type(error).__name__}).")
    return Attempt()
