import os

import pytest
from django.db import connection
from django.db.backends.sqlite3.base import DatabaseOperations
from hypothesis import settings

from benchmarks.harness.processes import find_program
from core.tenancy import tenant_scope
from tests.support.cast import Cast
from tests.support.release import Release
from tests.support.server import Server, private_database
from tests.support.stub_server import StubServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    missing = [name for mark in item.iter_markers("needs") for name in mark.args if not find_program(name)]
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Needs {', '.join(missing)}.")


@pytest.fixture
def cast(db):
    """The tenant under test, which is also the current tenant for the test's own queries."""
    cast = Cast()
    with tenant_scope(cast.tenant.pk):
        yield cast


@pytest.fixture
def outsider(db):
    """The admin of another tenant."""
    return Cast(people=["admin"]).admin


@pytest.fixture
def stub():
    """Starts loopback servers: `stub(lambda body: {"output": ...})`."""
    started = []

    def start(answer):
        started.append(StubServer(answer))
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture
def release(cast, stub):
    return Release(cast, stub)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server for the whole run. Each test takes a tenant of its own with `server.workspace()`."""
    with private_database() as url:
        running = Server(tmp_path_factory.mktemp("server"), url).start()
        yield running
        running.stop()


@pytest.fixture(scope="session", autouse=True)
def _flush_past_triggers():
    """Django empties SQLite tables with DELETE, which the append-only triggers refuse."""
    flush = DatabaseOperations.execute_sql_flush

    def without_triggers(self, statements):
        with connection.cursor() as cursor:
            triggers = cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
            for name, _ in triggers:
                cursor.execute(f"DROP TRIGGER {name}")
            flush(self, statements)
            for _, sql in triggers:
                cursor.execute(sql)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DatabaseOperations, "execute_sql_flush", without_triggers)
        yield
