"""What runs inside one installation: seeding it, if it is new, and measuring it."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.db import connection

from benchmarks.harness.report import scratch_folder
from benchmarks.wide.commands import cost_of_command, every_command
from benchmarks.wide.measuring import Cost, cost_of
from benchmarks.wide.requests import every_job, every_request
from benchmarks.wide.seeding import Seeded, Seeder
from core.commands import migrate
from core.tenancy import tenant_scope
from tests.support.cast import Cast
from tests.support.stub_server import StubServer


def seed(size: int) -> None:
    migrate()
    with ExitStack() as running:

        def stub(answer: Any) -> Any:
            running.callback((server := StubServer(answer)).stop)
            return server

        with connection.cursor() as cursor:
            is_sqlite = connection.vendor == "sqlite"
            cursor.execute("PRAGMA cache_size = -1000000" if is_sqlite else "SET synchronous_commit = off")
            cast = Cast("wide")
            with tenant_scope(cast.tenant.pk):
                seeded = Seeder(cast, stub, size).seed()
            if not is_sqlite:
                # As autovacuum has, by the time a real tenant is this large.
                cursor.execute("VACUUM ANALYZE")
    _notes().write_bytes(msgspec.json.encode(seeded))


def measure(only: str, skip: str, empty_database_url: str) -> None:
    """Prints a line of JSON for each request or command whose name matches `only` and not `skip`."""
    migrate()
    for measured in _costs(read_seeded(), re.compile(f"(?!.*(?:{skip})).*(?:{only})"), empty_database_url):
        print(msgspec.json.encode(measured).decode(), flush=True)


def read_seeded() -> Seeded:
    return msgspec.json.decode(_notes().read_bytes(), type=Seeded)


def _notes() -> Path:
    return settings.PAWL_DATA_DIR / "seeded.json"


def _costs(seeded: Seeded, wanted: re.Pattern[str], empty_database_url: str) -> Iterator[tuple[str, Cost]]:
    # Commands first: a child's peak memory starts from its parent's.
    with scratch_folder() as folder:
        for arguments in every_command(seeded, folder):
            if wanted.match(name := f"pawl {arguments[0]}"):
                yield name, cost_of_command(arguments, folder, empty_database_url)
    for request in (*every_request(seeded), *every_job(seeded)):
        if wanted.match(request.name):
            yield request.name, cost_of(request.status, request.tries)
