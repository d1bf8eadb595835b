import asyncio
import atexit
import functools
import os
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import httpx

from pawl_client import memories, proposals
from pawl_client.cache import LiveCache, Scope
from pawl_client.errors import PawlError
from pawl_client.live import Live
from pawl_client.recorder import Recorder
from pawl_client.shapes import Run, Segments, segment_path
from pawl_client.steps import Steps, given, posting, run, run_async

P = ParamSpec("P")
T = TypeVar("T")
CLOSING_SECONDS = 5.0


class _Client:
    def __init__(
        self, url: str | None = None, token: str | None = None, *, timeout: float = 30, refresh_seconds: float = 2
    ) -> None:
        """`url` and `token` default to PAWL_URL and PAWL_TOKEN. Make one client and share it."""
        url = url or os.environ.get("PAWL_URL") or "http://127.0.0.1:8000"
        token = (token or os.environ.get("PAWL_TOKEN", "")).strip()
        if not url.startswith(("http://", "https://")):
            raise PawlError(f"Pawl's address must start with http:// or https://, unlike {url!r}.")
        if not (token and token.isascii() and token.isprintable()):
            raise PawlError("Pass a token, or set PAWL_TOKEN to the one line that `pawl create_token` prints.")
        self.url = url.rstrip("/")
        headers = {"Authorization": f"Bearer {token}"}
        self._options: dict[str, Any] = {"base_url": url, "headers": headers, "timeout": timeout}
        self._cache = LiveCache(refresh_seconds)
        self._connect()
        _open_clients.add(self)

    def _connect(self) -> None:
        self._http = httpx.Client(**self._options)
        self._recorder = Recorder(self._http)
        self._cache.attach(self._http)

    def _close(self) -> None:
        _open_clients.discard(self)
        self._recorder.close(CLOSING_SECONDS)
        self._cache.close()
        self._http.close()

    def record_run(
        self,
        agent_id: str,
        input: Any,
        output: Any,
        *,
        version: str | None = None,
        project_id: str | None = None,
        segments: Segments | None = None,
        cost_usd: float | None = None,
    ) -> Future[Run]:
        """Returns at once, and logs a failure. Wait on the future only if you need the run's id."""
        body = given(agentVersion=version, projectId=project_id, segments=segment_path(segments), costUsd=cost_usd)
        return self._recorder.submit(
            posting("/v1/runs", {"agentId": agent_id, "input": input, "output": output, **body})
        )


_open_clients: set[_Client] = set()


@atexit.register
def _send_what_is_waiting() -> None:
    for client in _open_clients.copy():
        client._recorder.close(CLOSING_SECONDS)


def _reconnect() -> None:
    """A forked worker has none of its parent's threads, and must not share its sockets."""
    for client in _open_clients:
        client._connect()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_reconnect)


def _blocking(operation: Callable[P, Steps[T]]) -> Callable[Concatenate["Pawl", P], T]:
    @functools.wraps(operation, assigned=("__name__", "__doc__"))
    def method(self: "Pawl", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return run(operation(*args, **kwargs), self._http)

    return method


def _awaitable(operation: Callable[P, Steps[T]]) -> Callable[Concatenate["AsyncPawl", P], Coroutine[Any, Any, T]]:
    @functools.wraps(operation, assigned=("__name__", "__doc__"))
    async def method(self: "AsyncPawl", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await run_async(operation(*args, **kwargs), self._async_http)

    return method


class Pawl(_Client):
    """The blocking client. Threads may share it."""

    judge = _blocking(proposals.judge)
    propose = _blocking(proposals.propose)
    proposal = _blocking(proposals.proposal)
    evaluate = _blocking(proposals.evaluate)
    wait_for_verdict = _blocking(proposals.wait_for_verdict)
    request_review = _blocking(proposals.request_review)
    propose_action = _blocking(proposals.propose_action)
    report_applied = _blocking(proposals.report_applied)
    decision = _blocking(proposals.decision)
    wait_for_decision = _blocking(proposals.wait_for_decision)
    search_memory = _blocking(memories.search_memory)
    propose_memory = _blocking(memories.propose_memory)
    candidate = _blocking(memories.candidate)

    def live(self, agent_id: str, *, project_id: str | None = None, segments: Segments | None = None) -> Live:
        """What serves the scope, from the cache. Call it for every request."""
        return run(self._cache.read(Scope.of(agent_id, project_id, segments)), self._http)

    def flush(self, timeout: float = 30) -> bool:
        """Waits for the runs recorded so far. False if some are still waiting."""
        return self._recorder.flush(timeout)

    def close(self) -> None:
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncPawl(_Client):
    """The same client for one asyncio event loop."""

    judge = _awaitable(proposals.judge)
    propose = _awaitable(proposals.propose)
    proposal = _awaitable(proposals.proposal)
    evaluate = _awaitable(proposals.evaluate)
    wait_for_verdict = _awaitable(proposals.wait_for_verdict)
    request_review = _awaitable(proposals.request_review)
    propose_action = _awaitable(proposals.propose_action)
    report_applied = _awaitable(proposals.report_applied)
    decision = _awaitable(proposals.decision)
    wait_for_decision = _awaitable(proposals.wait_for_decision)
    search_memory = _awaitable(memories.search_memory)
    propose_memory = _awaitable(memories.propose_memory)
    candidate = _awaitable(memories.candidate)

    def _connect(self) -> None:
        super()._connect()
        self._async_http = httpx.AsyncClient(**self._options)

    async def live(self, agent_id: str, *, project_id: str | None = None, segments: Segments | None = None) -> Live:
        return await run_async(self._cache.read(Scope.of(agent_id, project_id, segments)), self._async_http)

    async def flush(self, timeout: float = 30) -> bool:
        return await asyncio.to_thread(self._recorder.flush, timeout)

    async def close(self) -> None:
        await asyncio.to_thread(self._close)
        await self._async_http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
