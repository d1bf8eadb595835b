"""Langfuse's prompts as prompt blocks. Nothing goes live by being imported."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from uuid import UUID

from core.actors import Actor, Role
from core.errors import BadInput
from core.shapes import plain
from evaluations.importing.prompts import read_prompts
from evaluations.importing.source import Record, Source
from evaluations.services.imports.attempt import checked, counted
from evaluations.services.imports.pieces import save_in_pieces
from registry.models import Block, BlockVersion
from registry.services.blocks import publish_block
from registry.specs import BlockSpec

MAX_PROMPTS = 5000
PIECE = 20


class ImportedPrompt(BlockSpec, kw_only=True):
    place: str


def import_prompts(actor: Actor, source: Source, project_id: UUID | str | None = None) -> str:
    actor.require(Role.MEMBER)
    prompts, save = _read(source, project_id), partial(_publish, actor)
    counts = save_in_pieces(actor, prompts, ImportedPrompt, save, size=PIECE, dry_run=source.dry_run)
    if counts["known"]:
        source.note("Already imported", counts["known"])
    return f"Published {counted(counts['published'], 'prompt version')}."


def _read(source: Source, project_id: UUID | str | None) -> Iterator[tuple[str, ImportedPrompt]]:
    for number, (record, fields) in enumerate(read_prompts(source), 1):
        with record.blamed():
            if number > MAX_PROMPTS:
                raise BadInput(f"one file may hold at most {MAX_PROMPTS:,} prompt versions.")
            prompt = checked(source, fields | {"projectId": project_id, "place": record.place}, ImportedPrompt)
        yield prompt.id, prompt


def _publish(actor: Actor, prompts: list[ImportedPrompt], _: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for prompt in prompts:
        with Record(prompt.place, {}).blamed():
            block = Block.objects.visible_to(actor).filter(name=prompt.id)
            existing = BlockVersion.objects.filter(block__in=block, version=prompt.version)
            is_known = plain(prompt.content) in existing.values_list("content", flat=True)
            if not is_known:
                publish_block(actor, prompt)
        counts["known" if is_known else "published"] += 1
    return counts
