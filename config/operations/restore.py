"""Loading a backup into an empty database."""

import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from config.environment import env
from config.operations.backup import MANIFEST, Manifest, fingerprint
from config.operations.tables import Migration, applied_migrations, replace_rows, tables_at
from core.commands import migrate
from core.errors import BadInput, Conflict
from core.models import Tenant

# With the usual 2 MiB, nearly every row would write pages of each index to disk and read others back.
CACHE_KIB = 128 * 1024


def restore(file: Path) -> Manifest:
    """Loads every row or none, then migrates them if the backup is from an older release."""
    try:
        with ZipFile(file) as archive:
            manifest = msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
            _require_empty_database()
            new_key = _key_to_adopt(manifest)
            _migrate_to(manifest.migrations)
            # While a reference is unresolved, SQLite searches whole tables for each row. `_load` checks at the end.
            with connection.constraint_checks_disabled(), transaction.atomic():
                _load(archive, manifest)
                if new_key:
                    (settings.PAWL_DATA_DIR / "secret-key").write_text(f"{new_key}\n")
                    settings.SECRET_KEY = new_key
    except (BadZipFile, zlib.error, KeyError, msgspec.DecodeError, IntegrityError) as error:
        raise BadInput(f"{file} is damaged or is not a backup of Pawl, so nothing was restored: {error}") from error
    migrate()
    return manifest


def _require_empty_database() -> None:
    tables = connection.introspection.table_names()
    if any(model._meta.db_table in tables and model._base_manager.exists() for model in (Tenant, User)):
        raise Conflict("This database is in use. Restore into an empty one: set PAWL_DATA_DIR or DATABASE_URL.")


def _key_to_adopt(manifest: Manifest) -> str | None:
    if manifest.key_fingerprint == fingerprint(settings.SECRET_KEY):
        return None
    if not manifest.secret_key or env.str("PAWL_SECRET_KEY", default=""):
        raise Conflict(
            "The backup was made under another secret key, without which its secrets cannot be read. "
            "Set PAWL_SECRET_KEY to that key."
        )
    neighbour = settings.PAWL_DATA_DIR / "pawl.sqlite3"
    if neighbour.exists() and str(neighbour) != str(connection.settings_dict["NAME"]):
        raise Conflict(f"{neighbour} needs the secret key that this backup would replace. Use another PAWL_DATA_DIR.")
    return manifest.secret_key


def _migrate_to(migrations: list[Migration]) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if not set(migrations) <= graph.nodes.keys():
        raise Conflict("The backup is from a newer release of Pawl. Upgrade first.")
    if not set(applied_migrations()) <= set(migrations):
        raise Conflict("The backup is from an older release. Restore it into a database that was never migrated.")
    # Only the last of each line of migrations: naming an earlier one asks Django to go back to it.
    parents = {parent.key for migration in migrations for parent in graph.node_map[migration].parents}
    executor.migrate([migration for migration in migrations if migration not in parents])


def _load(archive: ZipFile, manifest: Manifest) -> None:
    tables = tables_at(manifest.migrations)
    if connection.vendor == "sqlite":
        connection.cursor().execute(f"PRAGMA cache_size = -{CACHE_KIB}")
    for table, model in tables.items():
        with archive.open(f"{table}.jsonl") as lines:
            if replace_rows(model, map(msgspec.json.decode, lines)) != manifest.rows[table]:
                raise BadZipFile(f"{table} does not have the rows that the manifest counts")
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
