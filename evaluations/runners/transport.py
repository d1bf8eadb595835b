"""One POST, with each way of failing sorted by whose fault it is."""

import json
from typing import Any, TypeVar

import msgspec

from core.outbound import Blocked, Outbound, Reply, Silent, TooLarge, Unreachable
from core.text import MAX_JSON_DEPTH, scrub
from evaluations.runners.outcomes import (
    AgentCrash,
    AgentFailure,
    CallError,
    Halt,
    NoConnection,
    Outage,
    RateLimited,
    TimedOut,
)
from evaluations.runners.retries import retry_after

T = TypeVar("T")

EXCERPT_CHARACTERS = 300
OUTAGE_STATUSES = {408, 502, 503, 504, 529}  # Anthropic answers 529 when overloaded.
REFUSED_STATUSES = {401, 402, 403}


async def post_json(http: Outbound, url: str, body: bytes, headers: dict[str, str], *, who: str, timeout: int) -> Reply:
    try:
        return await http.post(url, body, {**headers, "content-type": "application/json"}, timeout=timeout)
    except Blocked as error:
        raise Halt(f"{who} may not be called: {error}") from error
    except Unreachable as error:
        kind = TimedOut if isinstance(error, Silent) else NoConnection
        raise kind(f"{who} could not be reached: {error}") from error
    except TooLarge as error:
        raise AgentFailure(f"{who} sent too large an answer: {error}") from error


def error_of(reply: Reply, *, who: str, secret: str) -> CallError:
    said = reply.body.decode(errors="replace")
    # Servers echo a key that they refuse.
    said = said.replace(secret, "[redacted]") if secret else said
    message = scrub(f"{who} answered {reply.status}: {' '.join(said.split())[:EXCERPT_CHARACTERS]}".rstrip(": "))
    if reply.status == 429:
        return RateLimited(message, retry_after=retry_after(reply.headers))
    if reply.status in OUTAGE_STATUSES:
        return Outage(message, retry_after=retry_after(reply.headers))
    if reply.status in REFUSED_STATUSES or reply.status < 400:
        return Halt(message)
    return AgentCrash(message) if reply.status >= 500 else AgentFailure(message)


def read_json(text: bytes | str) -> Any:
    """JSON that any database stores. Unlike msgspec, the standard parser lets a lone surrogate through to `scrub`."""
    try:
        value = json.loads(text)
        if _nests_deeper(value, MAX_JSON_DEPTH):
            raise RecursionError
    except RecursionError as error:
        raise ValueError(f"it is nested more than {MAX_JSON_DEPTH} deep") from error
    # The round trip turns NaN and infinities into null.
    return msgspec.json.decode(msgspec.json.encode(scrub(value)))


def read_reply(reply: Reply, shape: type[T], *, who: str) -> T:
    try:
        return msgspec.convert(read_json(reply.body.decode("utf-8-sig", errors="replace")), shape)
    except (ValueError, msgspec.MsgspecError) as error:
        raise AgentFailure(f"{who} sent an answer that cannot be read: {error}") from error


def _nests_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_deeper(child, levels - 1) for child in children)
