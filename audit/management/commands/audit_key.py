from typing import Any

from django.core.management import BaseCommand

from audit.services.export import public_key


class Command(BaseCommand):
    help = "Prints the public key that seals this installation's audit bundles."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> str:
        return public_key()
