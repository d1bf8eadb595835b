"""mem0's memories as candidates. They came from conversations and carry no signature, so they are untrusted."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from typing import Any

import msgspec
from django.utils import timezone

from core.actors import Actor, Role
from core.errors import BadInput
from core.text import check_storable, digest
from evaluations.importing.memories import ImportedMemory, read_memories
from evaluations.importing.source import Record, Source
from evaluations.services.imports.attempt import checked, counted
from evaluations.services.imports.pieces import save_in_pieces
from memory.models import Candidate, Namespace
from memory.provenance import content_digest
from memory.services.proposing import propose
from memory.specs import CandidateSpec
from proposals.screening.secrets import redact

MAX_MEMORIES = 5000
PIECE = 20
PROPOSED = "proposed"


class Placed(msgspec.Struct):
    place: str
    spec: CandidateSpec


def import_memories(
    actor: Actor, source: Source, namespace: Namespace, memory_class: str = "fact", user_id: str | None = None
) -> str:
    actor.require(Role.MEMBER)
    memories, save = _read(source, namespace, memory_class, user_id), partial(_propose, actor, namespace)
    counts = save_in_pieces(actor, _at_most(memories, namespace), Placed, save, size=PIECE, dry_run=source.dry_run)
    proposed = counts.pop(PROPOSED, 0)
    for note, times in counts.items():
        source.note(note, times)
    return f"Proposed {counted(proposed, 'memory', 'memories')} in {namespace.name}."


def _read(source: Source, namespace: Namespace, memory_class: str, user_id: str | None) -> Iterator[Placed]:
    for record, memory in read_memories(source, user_id):
        with record.blamed():
            spec = checked(source, _fields(memory, namespace, memory_class), CandidateSpec)
        yield Placed(record.place, spec)


def _at_most(memories: Iterator[Placed], namespace: Namespace) -> Iterator[tuple[str, Placed]]:
    new = 0
    for memory in memories:
        new += not _why_left_out(namespace, memory.spec)
        if new > MAX_MEMORIES:
            raise BadInput(f"{memory.place}: one import may propose at most {MAX_MEMORIES:,} memories.")
        yield str(memory.spec.stable_key), memory


def _propose(actor: Actor, namespace: Namespace, memories: list[Placed], _: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for memory in memories:
        with Record(memory.place, {}).blamed():
            left_out = _why_left_out(namespace, memory.spec)
            counts[left_out or PROPOSED] += 1
            if not left_out and propose(actor, memory.spec).proposal.closed_as:
                counts["Held a secret, which was redacted; the candidate is quarantined"] += 1
    return counts


def _why_left_out(namespace: Namespace, spec: CandidateSpec) -> str:
    same_key = Candidate.objects.filter(stable_key=spec.stable_key).values_list("namespace", "text", "erased_at")
    earlier = [(text, erased_at) for namespace_id, text, erased_at in same_key if namespace_id == namespace.pk]
    if any(erased_at for _, erased_at in earlier):
        return "Left out a memory that was erased here"
    if earlier and (redact(spec.canonical_text), None) in earlier:
        return "Already imported"
    return "Left out an expired memory" if spec.valid_until and spec.valid_until <= timezone.now() else ""


def _fields(memory: ImportedMemory, namespace: Namespace, memory_class: str) -> dict[str, Any]:
    check_storable([memory.text, memory.payload])
    key = f"mem0/{digest(memory.payload.get('id') or redact(memory.text))[:32]}"
    return {
        "namespaceId": namespace.pk,
        "memoryClass": memory_class,
        "trustClass": "untrusted",
        "canonicalText": memory.text,
        "payload": memory.payload,
        "stableKey": key,
        "validUntil": memory.expires and _end_of(memory.expires),
        "source": {
            "id": key,
            "sourceType": "api",
            "content": memory.text,
            "contentDigest": content_digest(memory.text),
        },
    }


def _end_of(day: str) -> datetime:
    """mem0 serves a memory through the whole of its expiration date."""
    try:
        return datetime.combine(date.fromisoformat(day) + timedelta(days=1), time(), UTC)
    except (ValueError, OverflowError):
        raise BadInput(f"expiration_date is {day!r}; write it as 2025-01-31.") from None
