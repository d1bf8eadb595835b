"""A request that waits holds one of a web process's threads. Only so many may, so that live lookups always get one."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

from core.request_ids import current_request_id

WEB_THREADS = 10
WAITING_FOR_DECISIONS = BoundedSemaphore(2)
WAITING_FOR_CALLS = BoundedSemaphore(4)


@contextmanager
def may_wait(room: BoundedSemaphore) -> Iterator[bool]:
    """A job or a command always may."""
    is_request = bool(current_request_id())
    is_seated = is_request and room.acquire(blocking=False)
    try:
        yield is_seated or not is_request
    finally:
        if is_seated:
            room.release()
