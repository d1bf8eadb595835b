"""The installation under test, and what can happen to it."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import psycopg

from benchmarks.harness.backends import Postgres, Redis
from benchmarks.harness.pawl import Pawl
from benchmarks.harness.processes import Process

LONGEST_DOWN_SECONDS = 1.5


@dataclass(frozen=True)
class Fault:
    name: str
    started: float
    ended: float

    @property
    def can_lose_calls(self) -> bool:
        return "worker" in self.name or "PostgreSQL" in self.name


class Site:
    """A web server, two workers and a scheduler, each a program of its own."""

    def __init__(self, running: ExitStack, folder: Path, random: Random, *, on_sqlite: bool) -> None:
        self._random, self._database_url = random, ""
        self.faults: dict[str, Callable[[], None]] = {}
        self.pawl = Pawl(folder) if on_sqlite else self._on_servers(running, folder)
        self.tenant = self.pawl.tenant()
        parts = [self.pawl.server("--only", "web"), *map(self.pawl.part, ("scheduler", "worker", "worker"))]
        web, scheduler, *workers = self._parts = [running.enter_context(part) for part in parts]
        self.faults |= {
            "kill -9 the web server": lambda: self._restart(web),
            "kill -9 the scheduler": lambda: self._restart(scheduler),
            "kill -9 a worker": lambda: self._restart(random.choice(workers)),
        }

    def _on_servers(self, running: ExitStack, folder: Path) -> Pawl:
        postgres, redis = running.enter_context(Postgres(folder)), running.enter_context(Redis(folder))
        self._database_url = postgres.new_database("pawl")
        self.faults |= {
            "flush Redis": redis.flush,
            "kill -9 Redis": lambda: self._restart(redis),
            "restart PostgreSQL": lambda: self._restart(postgres, cleanly=True),
            "kill -9 PostgreSQL": lambda: self._restart(postgres),
        }
        return Pawl(folder, DATABASE_URL=self._database_url, REDIS_URL=redis.url)

    def _restart(self, process: Process, *, cleanly: bool = False) -> None:
        process.stop() if cleanly else process.kill()
        time.sleep(self._random.uniform(0, LONGEST_DOWN_SECONDS))
        process.start()

    def inflict(self, name: str) -> Fault:
        self.check_alive()
        started = time.time()
        self.faults[name]()
        return Fault(name, started, time.time())

    def check_alive(self) -> None:
        """Nothing restarts a part that gives up on a back end by itself."""
        for part in self._parts:
            part.check_alive()

    def query(self, sql: str) -> list[Any]:
        file = self.pawl.folder / "data" / "pawl.sqlite3"
        with closing(psycopg.connect(self._database_url) if self._database_url else sqlite3.connect(file)) as database:
            return list(database.execute(sql).fetchall())
