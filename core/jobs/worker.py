"""Running one piece of a job under a lease."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar
from uuid import uuid4

from django.db import Error, InterfaceError, OperationalError, connection, connections
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from core.jobs.queue import STEPS, Again
from core.models import Job
from core.tenancy import tenant_scope
from core.text import scrub

logger = logging.getLogger(__name__)

T = TypeVar("T")

LEASE = timedelta(seconds=10)
MAX_FAILURES = 8
MAX_STARTS = 20


class WorkerDied(Exception):
    """A job that takes its worker down, such as by using all memory, would take every other job with it for good."""


def claimable() -> QuerySet[Job]:
    now = timezone.now()
    return Job.objects.filter(Q(leased_until=None) | Q(leased_until__lt=now), due_at__lte=now, given_up_at=None)


def claim(job_id: int) -> Job | None:
    """None when another worker was quicker."""
    lease = uuid4()
    if claimable().filter(pk=job_id).update(lease=lease, starts=F("starts") + 1, leased_until=timezone.now() + LEASE):
        return patiently(Job.objects.filter(pk=job_id, lease=lease).first)
    return None


def run(row: Job) -> None:
    held = Job.objects.filter(pk=row.pk, lease=row.lease)
    with tenant_scope(row.tenant_id):
        try:
            if row.starts > MAX_STARTS:
                raise WorkerDied(f"Its worker died {MAX_STARTS} times in a row while running it. Is memory short?")
            with _renewing(held):
                outcome = STEPS[row.name](row.key)
        except Exception as error:
            if not (isinstance(error, Error) and _database_is_lost()):
                logger.exception("Job %s failed", row)
                _fail(row, held, error)
                return
            logger.warning("Job %s lost the database, and goes on when that is back.", row)
            outcome = Again()
        patiently(partial(_finish, row, held, outcome))


def _database_is_lost() -> bool:
    return connection.connection is None or not connection.is_usable()


def patiently(query: Callable[[], T]) -> T:
    """A database that restarts is back sooner than a lease lapses."""
    deadline = time.monotonic() + LEASE.total_seconds()
    while True:
        try:
            return query()
        except (OperationalError, InterfaceError):
            if time.monotonic() > deadline or not _database_is_lost():
                raise
            connection.close()
            time.sleep(0.2)


def _finish(row: Job, held: QuerySet[Job], outcome: Again | None) -> None:
    not_asked_again = held.filter(requests=row.requests)
    if outcome is None:
        if not_asked_again.delete()[0]:
            return
    elif outcome.after and _release(not_asked_again, outcome.after, failures=0):
        return
    _release(held, 0, failures=0)


def _fail(row: Job, held: QuerySet[Job], error: Exception) -> None:
    failures = MAX_FAILURES if isinstance(error, WorkerDied) else row.failures + 1
    step = STEPS.get(row.name)
    given_up = failures >= MAX_FAILURES and not (step and step.is_periodic)
    if given_up and step and step.on_give_up:
        # Only the type: the text of an unexpected error is not safe to show.
        step.on_give_up(row.key, f"An internal error ({type(error).__name__}) kept coming back; see the server log.")
    _release(
        held,
        min(2.0 ** min(failures - 1, 5), 30),
        failures=failures,
        last_error=scrub(repr(error))[:2000],
        given_up_at=timezone.now() if given_up else None,
    )


def _release(held: QuerySet[Job], after: float, **changes: Any) -> int:
    due_at = timezone.now() + timedelta(seconds=after)
    return held.update(lease=None, leased_until=None, starts=0, due_at=due_at, **changes)


@contextmanager
def _renewing(held: QuerySet[Job]) -> Iterator[None]:
    done = threading.Event()

    def renew() -> None:
        while not done.wait(LEASE.total_seconds() / 4):
            try:
                held.update(leased_until=timezone.now() + LEASE)
            except Error as error:
                logger.warning("A lease could not be renewed: %s", error)
            finally:
                connections.close_all()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        done.set()
