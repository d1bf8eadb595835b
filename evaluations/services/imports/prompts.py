"""Langfuse's prompts as prompt blocks. Nothing goes live by being imported."""

from uuid import UUID

from core.actors import Actor, Role
from core.errors import BadInput
from core.shapes import plain
from core.writes import locked
from evaluations.importing.prompts import read_prompts
from evaluations.importing.source import Source
from evaluations.services.imports.attempt import checked, counted
from registry.models import BlockVersion
from registry.services.blocks import publish_block
from registry.specs import BlockSpec

MAX_PROMPTS = 5000


def import_prompts(actor: Actor, source: Source, project_id: UUID | str | None = None) -> str:
    actor.require(Role.MEMBER)
    published = 0
    with locked(actor.tenant_id):
        for number, (record, fields) in enumerate(read_prompts(source), 1):
            with record.blamed():
                if number > MAX_PROMPTS:
                    raise BadInput(f"one file may hold at most {MAX_PROMPTS:,} prompt versions.")
                spec = checked(source, fields | {"projectId": project_id}, BlockSpec)
                existing = BlockVersion.objects.visible_to(actor).filter(block__name=spec.id, version=spec.version)
                if plain(spec.content) in existing.values_list("content", flat=True):
                    source.note("Already imported")
                else:
                    publish_block(actor, spec)
                    published += 1
    return f"Published {counted(published, 'prompt version')}."
