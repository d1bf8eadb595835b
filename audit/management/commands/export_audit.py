import sys
from typing import Any

from audit.services.export import export_bundle
from core.actors import Actor
from core.commands import TenantCommand


class Command(TenantCommand):
    help = "Writes a tenant's audit trail to standard output as a signed bundle."

    def run(self, actor: Actor, options: dict[str, Any]) -> None:
        # As bytes: the hashes would not survive another encoding.
        sys.stdout.buffer.writelines(export_bundle(actor))
