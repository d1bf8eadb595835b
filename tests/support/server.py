"""A real `pawl serve`, on a database of its own."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
import psycopg

from benchmarks.harness.processes import free_port, wait_for

PAWL = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
PASSWORD = "a long test password"

_MAKE_CAST = """
import json
from tests.support.cast import Cast
cast = Cast(people={people!r})
tokens = {{name: getattr(cast, name).token for name in [*{people!r}, "service"]}}
print(json.dumps({{"slug": cast.tenant.slug, "project_id": str(cast.project.pk), "tokens": tokens}}))
"""


@contextmanager
def private_database():
    """The URL of a new PostgreSQL database when DATABASE_URL is set; else "", which means SQLite."""
    if not (url := os.environ.get("DATABASE_URL")):
        yield ""
        return
    name = f"pawl_test_{uuid4().hex[:12]}"
    with psycopg.connect(urlsplit(url)._replace(path="/postgres").geturl(), autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Workspace:
    """A tenant on the server: an httpx client for each role and for `service`. People sign in as `role.slug`."""

    def __init__(self, url, slug, project_id, tokens):
        self.slug, self.project_id, self.tokens = slug, project_id, tokens
        for name, token in tokens.items():
            setattr(self, name, httpx.Client(base_url=url, headers={"authorization": f"Bearer {token}"}, timeout=60))


class Server:
    def __init__(self, folder, database_url="", **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = Path(folder) / "server.log"
        self.environment = {
            **os.environ,
            "PAWL_DATA_DIR": str(Path(folder) / "data"),
            "PAWL_OUTBOUND_ALLOW": "127.0.0.1",
            "DATABASE_URL": database_url,
            **environment,
        }

    def start(self, command="serve"):
        with self.log.open("a") as log:
            arguments = [*PAWL, command, "--port", str(self.port)]
            self.process = subprocess.Popen(arguments, env=self.environment, stdout=log, stderr=log)
        wait_for(self._is_up, 120)
        return self

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/health").is_success

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    def pawl(self, *arguments, check=True):
        done = subprocess.run([*PAWL, *arguments], env=self.environment, capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stderr
        return done

    def workspace(self, people=("admin", "reviewer", "member")):
        made = self.pawl("shell", "--no-imports", "-c", _MAKE_CAST.format(people=people))
        return Workspace(self.url, **json.loads(made.stdout))
