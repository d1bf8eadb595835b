"""The router as an HTTP runner: Pawl posts a case with the settings to try, and gets the queue back."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any

import msgspec
from standardwebhooks import Webhook, WebhookVerificationError

from examples.ticket_router.router import Router
from examples.ticket_router.settings import Settings


class Replay(msgspec.Struct):
    """The part of Pawl's request that the router reads."""

    input: str
    settings: dict[str, dict[str, Any]] = {}

    def router_settings(self) -> Settings:
        """The router's agent pins one settings block, under any id."""
        return msgspec.convert(next(iter(self.settings.values()), {}), Settings)


class Handler(BaseHTTPRequestHandler):
    server: "RouterServer"
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def do_POST(self) -> None:
        try:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if self.server.secret:
                Webhook(self.server.secret).verify(body, dict(self.headers))
            replay = msgspec.json.decode(body, type=Replay)
            self.answer(HTTPStatus.OK, output=self.server.router.route(replay.input, replay.router_settings()))
        except WebhookVerificationError as error:
            self.answer(HTTPStatus.UNAUTHORIZED, error=str(error))
        except ValueError as error:
            self.answer(HTTPStatus.BAD_REQUEST, error=str(error))

    def answer(self, status: HTTPStatus, **fields: str) -> None:
        body = msgspec.json.encode(fields)
        self.send_response_only(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class RouterServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, router: Router, port: int = 0, secret: str | None = None) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.router = router
        self.secret = secret
        self.url = f"http://127.0.0.1:{self.server_port}/"


@contextmanager
def serving(router: Router, port: int = 0) -> Iterator[RouterServer]:
    """Serves on a background thread; port 0 takes any free one."""
    with RouterServer(router, port) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
