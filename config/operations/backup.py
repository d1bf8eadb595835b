"""A backup is a zip file with each table as JSON lines, so it restores into either database."""

import os
from pathlib import Path
from tempfile import NamedTemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.conf import settings
from django.utils.crypto import salted_hmac

from config.operations.tables import Migration, applied_migrations, snapshot, table_rows, tables_at
from core.errors import BadInput, Conflict
from core.shapes import Shape

MANIFEST = "manifest.json"


class Manifest(Shape):
    migrations: list[Migration]
    rows: dict[str, int]
    key_fingerprint: str
    secret_key: str | None = None


def fingerprint(secret_key: str) -> str:
    return salted_hmac("pawl.backup", "", secret_key, algorithm="sha256").hexdigest()


def back_up(file: Path, *, with_key: bool) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    if file.exists():
        raise Conflict(f"{file} exists. A backup never replaces a file.")
    if not (migrations := applied_migrations()):
        raise BadInput("This database holds no Pawl. Check PAWL_DATA_DIR and DATABASE_URL.")
    manifest = Manifest(migrations, {}, fingerprint(settings.SECRET_KEY), settings.SECRET_KEY if with_key else None)
    with NamedTemporaryFile(dir=file.parent, delete=False) as draft:
        try:
            with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive, snapshot():
                for table, model in tables_at(migrations).items():
                    with archive.open(f"{table}.jsonl", "w", force_zip64=True) as lines:
                        manifest.rows[table] = 0
                        for row in table_rows(model):
                            lines.write(msgspec.json.encode(row) + b"\n")
                            manifest.rows[table] += 1
                archive.writestr(MANIFEST, msgspec.json.encode(manifest))
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).rename(file)
        finally:
            Path(draft.name).unlink(missing_ok=True)
    return manifest
