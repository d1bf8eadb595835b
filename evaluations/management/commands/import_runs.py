from typing import Any

from accounts.scopes import TenantScope
from core.actors import Actor
from evaluations.importing.source import Source
from evaluations.management.importing import ImportCommand
from evaluations.services.imports.runs import import_runs
from promotions.services.live import serving
from registry.models import Agent


class Command(ImportCommand):
    help = "Backfills an agent's runs with their judgments. Also reads OpenAI-style chat logs."
    target = "agent", "the agent's id; a run without an agentVersion gets the version that is live for the tenant"

    def load(self, actor: Actor, source: Source, options: dict[str, Any]) -> str:
        return import_runs(actor, source, serving(Agent.objects.find(actor, name=options["agent"]), TenantScope()))
