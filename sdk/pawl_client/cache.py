"""Live configurations, kept fresh in the background and kept available in an outage."""

import contextlib
import heapq
import logging
import threading
import time
from dataclasses import dataclass
from typing import NamedTuple, Self

import httpx

from pawl_client.errors import PawlError, Unavailable
from pawl_client.live import Live
from pawl_client.shapes import Segments
from pawl_client.steps import Call, Steps, decode, given, path, run, send

logger = logging.getLogger("pawl_client")

MOST_SCOPES = 10_000
# With a segment for each end user, keeping them all fresh would ask Pawl far more often than the agent does.
REFRESHED_SCOPES = 100
IDLE_SECONDS = 60
REVALIDATION_TIMEOUT = 1.5


class Scope(NamedTuple):
    agent_id: str
    project_id: str | None
    segments: tuple[str, ...]

    @classmethod
    def of(cls, agent_id: str, project_id: str | None, segments: Segments | None) -> Self:
        return cls(agent_id, project_id, tuple(f"{key}:{value}" for key, value in (segments or {}).items()))

    def call(self, **options: object) -> Call:
        query = given(projectId=self.project_id, segment=self.segments or None)
        return Call("GET", path("/v1/agents/{}/live", self.agent_id), {"params": query or None, **options})


@dataclass
class _Entry:
    live: Live
    etag: str
    asked_at: float
    read_at: float
    failing: bool = False


class LiveCache:
    """Outside an outage no answer is older than two intervals: if the thread is behind, the reader asks itself."""

    def __init__(self, interval: float) -> None:
        self._interval = interval
        self._entries: dict[Scope, _Entry] = {}
        self._unreachable_at = float("-inf")

    def attach(self, http: httpx.Client) -> None:
        """Starts afresh on these connections, keeping the answers already held."""
        self._http = http
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    def close(self) -> None:
        self._closed.set()
        if self._thread:
            self._thread.join()

    def read(self, scope: Scope) -> Steps[Live]:
        now = time.monotonic()
        if (entry := self._entries.get(scope)) is None:
            response = yield from send(scope.call())
            entry = _Entry(decode(response, Live), response.headers.get("ETag", ""), asked_at=now, read_at=now)
            self._keep(scope, entry)
        elif now - max(entry.asked_at, self._unreachable_at) > 2 * self._interval:
            yield from self._revalidate(scope, entry)
        entry.read_at = now
        if self._thread is None:
            self._start()
        return entry.live

    def _keep(self, scope: Scope, entry: _Entry) -> None:
        with self._lock:
            self._entries[scope] = entry
            if len(self._entries) > MOST_SCOPES:
                # A tenth at a time, since choosing reads them all.
                self._entries = dict(self._last_read(MOST_SCOPES - MOST_SCOPES // 10))

    def _last_read(self, count: int) -> list[tuple[Scope, _Entry]]:
        return heapq.nlargest(count, self._entries.copy().items(), key=lambda held: held[1].read_at)

    def _revalidate(self, scope: Scope, entry: _Entry) -> Steps[None]:
        asked_at = time.monotonic()
        live, etag = entry.live, entry.etag
        try:
            call = scope.call(headers={"If-None-Match": etag}, timeout=REVALIDATION_TIMEOUT)
            response = yield from send(call, attempts=1)
            if response.status_code != httpx.codes.NOT_MODIFIED:
                live, etag = decode(response, Live), response.headers.get("ETag", "")
        except Unavailable as error:
            if not entry.failing:
                logger.warning("Serving the last known version of %s. %s", scope.agent_id, error)
            entry.failing, entry.asked_at = True, max(entry.asked_at, asked_at)
            if error.status is None:
                # One time-out stands for every scope, so that readers do not each wait for their own.
                self._unreachable_at = time.monotonic()
            return
        except PawlError:
            # A refusal is an answer: a revoked token or a removed agent must not be served on.
            with self._lock:
                self._entries.pop(scope, None)
            raise
        with self._lock:
            self._unreachable_at = float("-inf")
            if asked_at >= entry.asked_at:
                entry.live, entry.etag, entry.asked_at, entry.failing = live, etag, asked_at, False

    def _start(self) -> None:
        with self._lock:
            if self._thread is None:
                self._thread = threading.Thread(target=self._refresh_forever, name="pawl-live", daemon=True)
                self._thread.start()

    def _refresh_forever(self) -> None:
        while not self._closed.wait(self._interval):
            for scope, entry in self._last_read(REFRESHED_SCOPES):
                if not self._closed.is_set() and time.monotonic() - entry.read_at < IDLE_SECONDS:
                    # The next reader asks again, and gets the refusal.
                    with contextlib.suppress(PawlError):
                        run(self._revalidate(scope, entry), self._http)
