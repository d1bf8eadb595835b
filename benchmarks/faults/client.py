"""A client that repeats a request under one idempotency key until it is answered, and what it was told."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import httpx

from benchmarks.harness.pawl import Api
from benchmarks.harness.processes import wait_for

PATIENCE_SECONDS = 180


@dataclass
class Ledger:
    # For each acknowledged write, its path and its answer.
    writes: list[tuple[str, Any]] = field(default_factory=list)
    # By path, the fields that reading it must give in the end.
    expected: dict[str, dict[str, Any]] = field(default_factory=dict)
    # For each piece of background work: its kind, whose calls show its progress, its start and its end.
    waits: list[tuple[str, str, float, float]] = field(default_factory=list)
    # For each applied file action: when, the path and the content.
    edits: list[tuple[str, str, str]] = field(default_factory=list)
    # By id, the payload of each approved action that has an executor.
    orders: dict[str, Any] = field(default_factory=dict)
    surprises: list[str] = field(default_factory=list)
    finished: Counter[str] = field(default_factory=Counter)

    def answers_from(self, *endings: str) -> list[Any]:
        return [answer for path, answer in self.writes if path.endswith(endings)]


class Patient(Api):
    def __init__(self, api: Api, ledger: Ledger) -> None:
        super().__init__(str(api.base_url), api.token)
        self._ledger = ledger

    def request(self, method: str, url: httpx.URL | str, **options: Any) -> httpx.Response:
        send, key = super().request, {"idempotency-key": uuid4().hex}

        def attempt() -> httpx.Response | None:
            with suppress(httpx.TransportError):
                response = send(method, url, **{**options, "headers": key})
                if response.status_code < 500:
                    return response
                if response.status_code != 503:
                    self._ledger.surprises.append(f"{method} {url}: {response.status_code} {response.text[:200]}")
            return None

        response = wait_for(attempt, PATIENCE_SECONDS, every=0.3)
        if method != "GET" and response.is_success:
            self._ledger.writes.append((str(url), response.json()))
        return response

    def poll(self, kind: str, path: str, until: Callable[[Any], bool], progress_of: str = "") -> Any:
        def read() -> Any:
            answer = self.call("GET", path)
            return answer if until(answer) else None

        asked = time.time()
        answer = wait_for(read, 5 * PATIENCE_SECONDS, every=1)
        self._ledger.waits.append((kind, progress_of, asked, time.time()))
        return answer
