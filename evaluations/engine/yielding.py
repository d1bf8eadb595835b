"""When a lane gives its thread back. Ending a piece idles its connections, so it ends only for a reason."""

import time
from datetime import timedelta

from celery.worker import state as worker_state
from django.utils import timezone

from core.jobs.turns import TURNS
from core.models import Job

SHORTEST_PIECE_SECONDS = 2.0
SHARED_PIECE_SECONDS = 10.0
LONGEST_PIECE_SECONDS = 120.0
# A job that has been due for less than this may simply be on its way to a free thread.
DELIVERY = timedelta(seconds=0.3)


class Yielding:
    """A lane's job has the key `<run>:<number>`."""

    def __init__(self, key: str) -> None:
        self._key, self._run = key, _run_of(key)
        self._started = time.monotonic()

    def before_starting(self) -> bool:
        """A run that has a thread already takes no second one while other work has none."""
        running = _running(but=self._key)
        return self._run in running and bool(_waiting() - running)

    def now(self, *, is_short_of_slots: bool) -> bool:
        elapsed = time.monotonic() - self._started
        if worker_state.should_stop is not None or elapsed >= LONGEST_PIECE_SECONDS:
            return True
        if elapsed < SHORTEST_PIECE_SECONDS:
            return False
        others = _waiting() - {self._run}
        return is_short_of_slots or bool(others and (elapsed >= SHARED_PIECE_SECONDS or others - _running()))


def _run_of(key: str) -> str:
    return key.partition(":")[0]


def _waiting() -> set[str]:
    overdue = TURNS.wanting_a_thread().filter(due_at__lt=timezone.now() - DELIVERY)
    return {_run_of(key) for key in overdue.order_by("due_at").values_list("key", flat=True)[:500]}


def _running(but: str | None = None) -> set[str]:
    leased = Job.objects.filter(leased_until__gt=timezone.now()).values_list("key", flat=True)
    return {_run_of(key) for key in leased if key != but}
