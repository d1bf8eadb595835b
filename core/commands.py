"""What Pawl's management commands share."""

import fcntl
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from core.actors import Actor
from core.errors import PawlError
from core.models import Tenant
from core.sqlite_plans import fix_statistics
from core.tenancy import tenant_scope


@contextmanager
def _one_migrator() -> Iterator[None]:
    with (settings.PAWL_DATA_DIR / "migrate.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def migrate(*, only_if_new: bool = False) -> None:
    with _one_migrator():
        if only_if_new and Tenant._meta.db_table in connection.introspection.table_names():
            return
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        fix_statistics()


class PawlCommand(BaseCommand):
    """Works on a database that has never been served, and prints a refusal without a traceback."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        migrate(only_if_new=True)
        try:
            return super().execute(*args, **options)
        except PawlError as error:
            raise CommandError(error.message) from error


class TenantCommand(PawlCommand):
    """Takes the tenant's slug as its first argument, and runs as the operator in that tenant."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("tenant", help="the tenant's slug")

    def handle(self, *args: Any, **options: Any) -> None:
        tenant = Tenant.objects.filter(slug=options["tenant"]).first()
        if tenant is None:
            raise CommandError(f"No tenant is called {options['tenant']!r}. Make one with `pawl create_tenant`.")
        with tenant_scope(tenant.pk):
            self.run(Actor.system(tenant.pk, "operator"), options)

    def run(self, actor: Actor, options: dict[str, Any]) -> None:
        raise NotImplementedError
