from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from audit.bundle import Seal, check
from core.errors import PawlError


class Command(BaseCommand):
    help = "Checks an audit bundle, with no database and no network."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--key", required=True, help="the public key that you noted from `pawl audit_key`")
        parser.add_argument("--earlier", type=Path, help="an older bundle, whose history this one must continue")

    def handle(self, *args: Any, file: Path, key: str, earlier: Path | None, **options: Any) -> str:
        seal = _checked(file, key, _checked(earlier, key) if earlier else None)
        return f"The bundle is whole: {seal.count:,} events of tenant {seal.tenant_id}, sealed {seal.exported_at}."


def _checked(file: Path, key: str, earlier: Seal | None = None) -> Seal:
    try:
        with file.open("rb") as lines:
            return check(lines, key, earlier)
    except (OSError, PawlError) as error:
        raise CommandError(f"{file}: {error}") from error
