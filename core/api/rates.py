"""Each caller's request rate, counted in this process by the minute."""

import time
from collections import Counter
from functools import lru_cache
from uuid import UUID

from django.conf import settings

from core.actors import Actor
from core.errors import RateLimited


@lru_cache(maxsize=1)
def _counts(minute: int) -> Counter[tuple[UUID, str, bool]]:
    return Counter()


def count(actor: Actor, *, writes: bool) -> None:
    minute, second = divmod(int(time.time()), 60)
    counts, caller = _counts(minute), (actor.tenant_id, actor.id, writes)
    counts[caller] += 1
    limit = settings.PAWL_WRITES_PER_MINUTE if writes else settings.PAWL_READS_PER_MINUTE
    if counts[caller] > limit:
        raise RateLimited(
            f"A caller may send {limit:,} {'writes' if writes else 'reads'} a minute.",
            details={"retryAfterSeconds": 60 - second},
        )
