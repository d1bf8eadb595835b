"""The one retry policy, for HTTP runners and model providers alike."""

import math
import random
import time
from asyncio import sleep
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import TypeVar

from evaluations.runners.outcomes import AgentCrash, CallError, Halt, NoConnection, Outage, RateLimited, TimedOut

T = TypeVar("T")

# Seconds before each further attempt.
PAUSES: dict[type[CallError], tuple[float, ...]] = {
    RateLimited: (0.5, 1, 2, 4),
    Outage: (0.25, 0.5, 1),
    NoConnection: (0.25, 0.5, 1),
    # Each attempt takes minutes, and may be billed.
    TimedOut: (1,),
    AgentCrash: (0.05, 0.1),
}
LONGEST_WAIT_SECONDS = 60


async def with_retries(attempt: Callable[[], Awaitable[T]]) -> T:
    failures = 0
    while True:
        try:
            return await attempt()
        except CallError as error:
            pauses, asked = PAUSES.get(type(error), ()), error.retry_after or 0
            if asked > LONGEST_WAIT_SECONDS:
                raise Halt(f"{error} (it asks for a wait of {asked:.0f} seconds)") from error
            if failures >= len(pauses):
                raise
            await sleep(max(asked, pauses[failures] * random.uniform(0.75, 1)))
            failures += 1


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The wait that a reply asks for, in seconds. `Retry-After` holds either seconds or a date."""
    named = {name.lower(): value for name, value in headers.items()}
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if math.isfinite(seconds := float(named[name]) / per_second):
                return seconds
    with suppress(KeyError, ValueError, OverflowError):
        return parsedate_to_datetime(named["retry-after"]).timestamp() - time.time()
    return None
