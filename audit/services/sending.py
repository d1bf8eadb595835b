"""One attempt at one message."""

import msgspec
from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from audit.models import Channel, Delivery
from audit.services.messages import message_of
from audit.services.posting import TIMEOUT, Attempt, post
from core.signing import webhook_headers


def send(delivery: Delivery) -> Attempt:
    return _email(delivery) if delivery.channel.kind == Channel.Kind.EMAIL else _post(delivery)


def _post(delivery: Delivery) -> Attempt:
    channel, message = delivery.channel, message_of(delivery)
    if channel.kind == Channel.Kind.SLACK:
        body, headers = msgspec.json.encode(message.for_slack()), {"content-type": "application/json"}
    else:
        body = msgspec.json.encode(message.payload)
        headers = webhook_headers(channel.secret, str(delivery.pk), body)
    return post(channel.url, body, headers, channel.destination)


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
