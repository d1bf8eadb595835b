import contextlib
import json
import threading
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from pawl_client import Pawl, steps


@dataclass
class Received:
    path: str
    headers: Message
    body: object


class Scripted(BaseHTTPRequestHandler):
    """Answers with `server.answer(request)`: a status, a body and headers, or None to hang up."""

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Received(self.path, self.headers, json.loads(body) if body else None)
        self.server.received.append(request)
        if answer := self.server.answer(request):
            status, body, headers = answer
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            with contextlib.suppress(ConnectionError):
                self.end_headers()
                self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def scripted():
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.received, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def pawl(scripted, monkeypatch):
    monkeypatch.setattr(steps, "LONGEST_PAUSE", 0)
    with Pawl(scripted.url, "token", refresh_seconds=1000) as client:
        yield client
