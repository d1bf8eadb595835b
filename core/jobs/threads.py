"""Celery's pool of threads, taking a message only while it has a thread to run it on.

The stock pool queues all that it can get, so work waits in a busy worker while another is idle. Celery's own limit on
prefetching learns of a free thread up to two seconds late.
"""

import threading
from typing import Any

from celery.concurrency.thread import TaskPool


class Threads(TaskPool):  # type: ignore[misc]
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._free = threading.Semaphore(self.limit)

    def on_apply(self, *arguments: Any, **options: Any) -> Any:
        """Called by the loop that reads from the broker, which reads nothing until this returns."""
        self._free.acquire()
        result = super().on_apply(*arguments, **options)
        result.f.add_done_callback(lambda _: self._free.release())
        with self._free:
            return result
