"""Which job a free thread takes. One tenant's jobs of one name stand in a line, and the lines take turns.

So a backlog delays only what stands in its own line.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.conf import settings
from django.db.models import Q, QuerySet

from core.jobs import worker
from core.jobs.queue import STEPS
from core.models import Job

Line = tuple[str, UUID | None]


class Turns:
    def __init__(self) -> None:
        self._choosing = threading.Lock()
        self._last: Line = "", None
        # The line of each job that is running in this process.
        self._running: list[Line] = []

    @contextmanager
    def take(self) -> Iterator[Job | None]:
        """Claims the next job, if one is due, for as long as the block runs."""
        with self._choosing:
            if job := worker.patiently(self._claim_next):
                self._last = line = job.name, job.tenant_id
                self._running.append(line)
        try:
            yield job
        finally:
            if job:
                self._running.remove(line)

    def wanting_a_thread(self) -> QuerySet[Job]:
        """The jobs that another should give way to. A line that must share has no claim to a second thread."""
        served = [Q(name=name, tenant=tenant_id) for name, tenant_id in set(self._running) if _must_share(name)]
        return worker.claimable().exclude(Q(*served, _connector=Q.OR))

    def _claim_next(self) -> Job | None:
        while head := next((head for line, head in _heads(self._last) if self._has_room(line)), None):
            if job := worker.claim(head):
                return job
        return None

    def _has_room(self, line: Line) -> bool:
        """A line takes at most half of the threads that the others leave, so slow ones do not take them all."""
        free: int = settings.PAWL_WORKER_THREADS - len(self._running)
        return self._running.count(line) < free or not _must_share(line[0])


def _must_share(name: str) -> bool:
    return not (name in STEPS and STEPS[name].gives_way)


def _heads(last: Line) -> Iterator[tuple[Line, int]]:
    """Each line with its oldest job, once round from the line after `last`."""
    jobs = worker.claimable().order_by("name", "tenant", "due_at").values_list("pk", "name", "tenant")
    seen: set[Line] = set()
    while True:
        name, tenant_id = last
        # One query each, since an index can seek to these but not to their union.
        same_name = jobs.filter(name=name, tenant__gt=tenant_id).first() if tenant_id else None
        head = same_name or jobs.filter(name__gt=name).first() or jobs.first()
        if head is None or (last := head[1:]) in seen:
            return
        seen.add(last)
        yield last, head[0]


TURNS = Turns()
