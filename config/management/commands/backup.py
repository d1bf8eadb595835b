from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.operations.backup import back_up
from core.errors import PawlError


class Command(BaseCommand):
    help = "Saves all tenants and the secret key to one file. Pawl can keep running."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--without-key", action="store_true", help="leave out the secret key, kept elsewhere")

    def handle(self, *args: Any, file: Path, without_key: bool, **options: Any) -> str:
        try:
            manifest = back_up(file, with_key=not without_key)
        except (OSError, PawlError) as error:
            raise CommandError(error) from error
        key = "Restoring it needs the secret key." if without_key else "It holds the secret key: keep it private."
        return f"Saved {sum(manifest.rows.values()):,} rows to {file}. {key}"
