from typing import Any

from django.core.management import CommandError

from audit.services.verification import verify
from core.actors import Actor
from core.commands import TenantCommand


class Command(TenantCommand):
    help = "Checks a tenant's audit chain, and names the first bad event."

    def run(self, actor: Actor, options: dict[str, Any]) -> None:
        result = verify(actor.tenant_id)
        if not result.is_whole:
            raise CommandError(result.problem)
        self.stdout.write(f"The chain is whole: {result.checked:,} events, head {result.head_hash}.")
