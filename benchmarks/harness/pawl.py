"""An installation of Pawl in a folder of its own, and clients for its tenants."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from benchmarks.harness.processes import CHECKOUT, Process, answers, free_port

PAWL = [sys.executable, str(CHECKOUT / "manage.py")]

# The operator's own commands, in one process to save their start-up.
_MAKE_TENANT = """
from io import StringIO
from django.core.management import call_command
call_command("create_tenant", {slug!r}, stdout=StringIO())
for role in ("admin", "reviewer"):
    call_command("add_member", {slug!r}, role + "." + {slug!r}, "--role", role, stdout=StringIO())
    call_command("create_token", {slug!r}, "--user", role + "." + {slug!r})
call_command("create_token", {slug!r}, "--service", "agent", "--role", "member")
"""


class Api(httpx.Client):
    def __init__(self, url: str, token: str = "") -> None:
        self.token = token
        super().__init__(
            base_url=url, headers={"authorization": f"Bearer {token}"} if token else {}, timeout=120, trust_env=False
        )

    def call(self, method: str, path: str, body: Any = None, **options: Any) -> Any:
        """The answer's JSON. Anything but success raises."""
        response = self.request(method, path, json=body, **options)
        if not response.is_success:
            raise RuntimeError(f"{method} {path}: {response.status_code} {response.text[:1000]}")
        return response.json() if response.content else None


@dataclass(frozen=True)
class Tenant:
    """Two people, and a program with the member role."""

    slug: str
    admin: Api
    reviewer: Api
    agent: Api


class _Server(Process):
    probe: Api

    def is_ready(self) -> bool:
        return answers(self.probe, "/health")


class Pawl:
    """On SQLite and the folder broker, unless the settings name a DATABASE_URL or a REDIS_URL."""

    def __init__(self, folder: Path, **settings: str) -> None:
        folder.mkdir(exist_ok=True)
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {
            **os.environ,
            "PAWL_DATA_DIR": str(folder / "data"),
            "PAWL_PUBLIC_URL": self.url,
            "PAWL_OUTBOUND_ALLOW": "127.0.0.1",
            "DATABASE_URL": "",
            "REDIS_URL": "",
            **settings,
        }

    def server(self, *arguments: str) -> Process:
        """`pawl serve`. Starting it, or entering it, returns once it answers."""
        command = [*PAWL, "serve", "--port", self.port, *arguments]
        server = _Server(command, self.folder / "server.log", self.environment)
        server.probe = Api(self.url)
        return server

    def part(self, name: str, **settings: str) -> Process:
        """A worker or a scheduler alone."""
        return Process([*PAWL, "serve", "--only", name], self.folder / f"{name}.log", self.environment | settings)

    def command(self, *arguments: str) -> str:
        done = subprocess.run([*PAWL, *arguments], env=self.environment, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"pawl {arguments[0]}: {done.stdout}{done.stderr}")
        return done.stdout

    def tenant(self, slug: str = "acme") -> Tenant:
        tokens = self.command("shell", "--no-imports", "-c", _MAKE_TENANT.format(slug=slug)).split()
        return Tenant(slug, *(Api(self.url, token) for token in tokens))
