from argparse import ArgumentParser
from typing import Any

from accounts.services.places import create_tenant
from core.commands import PawlCommand


class Command(PawlCommand):
    help = "Makes a tenant with a default project."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        tenant = create_tenant(slug)
        self.stdout.write(f"Created {tenant.slug} ({tenant.pk}). Next: pawl add_member {slug} USERNAME --role admin")
