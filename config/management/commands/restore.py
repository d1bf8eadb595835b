from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from audit.services.verification import verify
from config.operations.restore import restore
from core.errors import PawlError
from core.models import Tenant


class Command(BaseCommand):
    help = "Loads a backup into an empty SQLite or PostgreSQL database, and checks every audit chain."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> str:
        try:
            manifest = restore(file)
        except (OSError, PawlError) as error:
            raise CommandError(error) from error
        restored = f"Restored {sum(manifest.rows.values()):,} rows."
        chains = {tenant.slug: verify(tenant.pk) for tenant in Tenant.objects.all()}
        if broken := [f"{slug}: {chain.problem}" for slug, chain in chains.items() if not chain.is_whole]:
            raise CommandError(f"{restored} The backup holds a broken audit chain. {' '.join(broken)}")
        return f"{restored} Every audit chain is whole."
