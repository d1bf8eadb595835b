from typing import Any

from django.conf import settings

from core.actors import Actor
from core.commands import TenantCommand
from memory.services.embedding import reembed


class Command(TenantCommand):
    help = "Embeds a tenant's memories again, after PAWL_EMBEDDING_MODEL has changed."

    def run(self, actor: Actor, options: dict[str, Any]) -> None:
        self.stdout.write(f"Embedded {reembed()} memories with {settings.PAWL_EMBEDDING_MODEL}.")
