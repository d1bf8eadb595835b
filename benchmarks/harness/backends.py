"""A private PostgreSQL and a private Redis, each with its stock settings."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import psycopg
import redis

from benchmarks.harness.processes import Process, free_port, program


class Postgres(Process):
    def __init__(self, folder: Path) -> None:
        self._port = free_port()
        # PostgreSQL refuses to run as root, and another user may not be able to enter `folder`.
        self._data = tempfile.mkdtemp(prefix="pawl-postgres-")
        options: dict[str, Any] = {"cwd": self._data}
        if os.geteuid() == 0:
            options["user"] = "nobody"
            shutil.chown(self._data, "nobody")
        initdb = Path(program("initdb")).resolve()
        setup = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([initdb, *setup, self._data], check=True, stdout=subprocess.DEVNULL, **options)
        arguments = [initdb.with_name("postgres"), "-D", self._data, "-h", "127.0.0.1", "-p", self._port, "-k", ""]
        super().__init__(arguments, folder / "postgres.log", **options)

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self._data)

    def stop(self, signal: int = signal.SIGINT) -> None:
        """SIGINT is a clean stop that does not wait for clients; after SIGQUIT it must recover from its log."""
        super().stop(signal)

    def is_ready(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(self._url("postgres")):
            return True
        return False

    def new_database(self, name: str) -> str:
        with psycopg.connect(self._url("postgres"), autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name: str) -> str:
        return f"postgresql://postgres@127.0.0.1:{self._port}/{name}"


class Redis(Process):
    """Keeps nothing on disk, so a restart loses every message."""

    def __init__(self, folder: Path) -> None:
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        arguments = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", folder]
        super().__init__(arguments, folder / "redis.log")

    def is_ready(self) -> bool:
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url, retry=None) as client:
            return bool(client.ping())
        return False

    def flush(self) -> None:
        with redis.Redis.from_url(self.url) as client:
            client.flushall()
