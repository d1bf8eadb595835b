"""Turns a function into the endpoint that Pawl replays cases against."""

import asyncio
import contextlib
import inspect
import logging
import os
from collections.abc import Callable, Iterable, Mapping
from http import HTTPStatus
from socketserver import ThreadingMixIn
from typing import Any, NamedTuple
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from standardwebhooks import Webhook, WebhookVerificationError

from pawl_client.errors import PawlError
from pawl_client.live import Turn
from pawl_client.shapes import Shape

logger = logging.getLogger("pawl_client")

LARGEST_BODY = 16 * 2**20


class Replay(Turn, frozen=True, kw_only=True):
    agent_id: str
    agent_version: str
    case_id: str
    repetition: int


class Answer(Shape, frozen=True):
    """Return this in place of the bare output to report its cost or its tool calls."""

    output: Any
    cost_usd: float | None = None
    tool_calls: list[dict[str, Any]] | None = None


class Reply(NamedTuple):
    status: HTTPStatus
    body: bytes


def _refusal(status: HTTPStatus, message: str) -> Reply:
    return Reply(status, msgspec.json.encode({"error": message}))


class _Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True
    request_queue_size = 256


class _Handler(WSGIRequestHandler):
    timeout = 30

    def log_message(self, format: str, *args: Any) -> None:
        logger.debug(format, *args)


class Runner:
    """A WSGI application. In another framework, pass the raw body and headers to `handle` or `handle_async`."""

    def __init__(self, agent: Callable[[Replay], Any], secret: str | None = None) -> None:
        """`secret`, by default PAWL_RUNNER_SECRET, is the one saved with the agent's runner."""
        secret = secret or os.environ.get("PAWL_RUNNER_SECRET", "")
        if not secret.removeprefix("whsec_"):
            raise PawlError("Pass the runner's secret, or set PAWL_RUNNER_SECRET. It starts with whsec_.")
        self._agent = agent
        self._webhook = Webhook(secret)

    def handle(self, body: bytes, headers: Mapping[str, str]) -> Reply:
        return self._answer(body, headers, asyncio.run)

    async def handle_async(self, body: bytes, headers: Mapping[str, str]) -> Reply:
        """A plain agent runs in a thread, and a coroutine on the caller's own loop."""
        loop = asyncio.get_running_loop()
        return await asyncio.to_thread(
            self._answer, body, headers, lambda work: asyncio.run_coroutine_threadsafe(work, loop).result()
        )

    def _answer(self, body: bytes, headers: Mapping[str, str], finish: Callable[[Any], Any]) -> Reply:
        try:
            self._webhook.verify(body, dict(headers), json_parse=False)
            replay = msgspec.json.decode(body, type=Replay)
        except WebhookVerificationError as error:
            return _refusal(HTTPStatus.UNAUTHORIZED, f"The signature was refused: {error}.")
        except msgspec.DecodeError as error:
            return _refusal(HTTPStatus.BAD_REQUEST, str(error))
        try:
            output = self._agent(replay)
            if inspect.iscoroutine(output):
                output = finish(output)
            return Reply(HTTPStatus.OK, msgspec.json.encode(output if isinstance(output, Answer) else Answer(output)))
        except Exception as error:
            # The message stays in the agent's own log: it may hold a key or a customer's data.
            logger.exception("The agent failed on case %s.", replay.case_id)
            return _refusal(HTTPStatus.INTERNAL_SERVER_ERROR, f"The agent raised {type(error).__name__}.")

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        length = environ.get("CONTENT_LENGTH", "")
        if not length.isdecimal():
            reply = _refusal(HTTPStatus.LENGTH_REQUIRED, "This is a Pawl runner. It takes signed POST requests.")
        elif int(length) > LARGEST_BODY:
            reply = _refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"The limit is {LARGEST_BODY} bytes.")
        else:
            names = ("id", "timestamp", "signature")
            headers = {f"webhook-{name}": environ.get(f"HTTP_WEBHOOK_{name.upper()}", "") for name in names}
            reply = self.handle(environ["wsgi.input"].read(int(length)), headers)
        start_response(f"{reply.status.value} {reply.status.phrase}", [("Content-Type", "application/json")])
        return [reply.body]

    def server(self, port: int, host: str = "127.0.0.1") -> WSGIServer:
        return make_server(host, port, self, _Server, _Handler)

    def serve(self, port: int, host: str = "127.0.0.1") -> None:
        """Answers replays, each in a thread, until Ctrl-C."""
        with self.server(port, host) as server, contextlib.suppress(KeyboardInterrupt):
            print(f"Runner listening on http://{host}:{server.server_port}", flush=True)
            server.serve_forever()
