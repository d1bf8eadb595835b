"""Sends recorded runs from threads of its own, so that the agent never waits for Pawl."""

import logging
import queue
import threading
from concurrent import futures

import httpx

from pawl_client.errors import Unavailable
from pawl_client.shapes import Run
from pawl_client.steps import Call, decode, run, send

logger = logging.getLogger("pawl_client")

MOST_WAITING = 10_000
SENDERS = 4
# With the growing pauses between them, these ride out an outage of about a minute.
ATTEMPTS = 9


class Recorder:
    # Not a ThreadPoolExecutor: at exit it would wait out every queued run's retries.

    def __init__(self, http: httpx.Client) -> None:
        self._http = http
        self._queue: queue.SimpleQueue[tuple[Call, futures.Future[Run]] | None] = queue.SimpleQueue()
        self._waiting: set[futures.Future[Run]] = set()
        self._lock = threading.Lock()
        self._senders = 0
        self._closed = False

    def submit(self, call: Call) -> futures.Future[Run]:
        future: futures.Future[Run] = futures.Future()
        future.add_done_callback(self._finished)
        with self._lock:
            if not self._closed and len(self._waiting) < MOST_WAITING:
                self._waiting.add(future)
                self._queue.put((call, future))
                if self._senders < min(SENDERS, len(self._waiting)):
                    self._senders += 1
                    threading.Thread(target=self._send_forever, name="pawl-runs", daemon=True).start()
                return future
        cause = "The client is closed." if self._closed else f"{MOST_WAITING} runs are already waiting to be sent."
        future.set_exception(Unavailable(cause))
        return future

    def flush(self, timeout: float) -> bool:
        return not futures.wait(self._waiting.copy(), timeout).not_done

    def close(self, timeout: float) -> None:
        with self._lock:
            self._closed = True
        if not self.flush(timeout):
            logger.warning("%d runs were not recorded before the client closed.", len(self._waiting))
            for future in self._waiting.copy():
                future.cancel()
        for _ in range(self._senders):
            self._queue.put(None)

    def _finished(self, future: futures.Future[Run]) -> None:
        self._waiting.discard(future)
        if not future.cancelled() and (error := future.exception()):
            logger.warning("A run was not recorded. %s", error)

    def _send_forever(self) -> None:
        for call, future in iter(self._queue.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(decode(run(send(call, ATTEMPTS), self._http), Run))
                except Exception as error:
                    future.set_exception(error)
