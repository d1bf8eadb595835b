"""mem0's memories as candidates. They came from conversations and carry no signature, so they are untrusted."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.utils import timezone

from core.actors import Actor, Role
from core.errors import BadInput
from core.text import check_storable, digest
from core.writes import locked
from evaluations.importing.memories import ImportedMemory, read_memories
from evaluations.importing.source import Source
from evaluations.services.imports.attempt import checked, counted
from memory.models import Candidate, Namespace
from memory.provenance import content_digest
from memory.services.proposing import propose
from memory.specs import CandidateSpec
from proposals.screening.secrets import redact

MAX_MEMORIES = 5000


def import_memories(
    actor: Actor, source: Source, namespace: Namespace, memory_class: str = "fact", user_id: str | None = None
) -> str:
    actor.require(Role.MEMBER)
    proposed = 0
    with locked(actor.tenant_id):
        # Candidates are not indexed by key, so what earlier imports left is read once.
        earlier = Candidate.objects.filter(namespace=namespace, stable_key__startswith="mem0/")
        known = {digest(pair) for pair in earlier.values_list("stable_key", "text").iterator()}
        erased = set(earlier.exclude(erased_at=None).values_list("stable_key", flat=True))
        for record, memory in read_memories(source, user_id):
            with record.blamed():
                spec = checked(source, _fields(memory, namespace, memory_class), CandidateSpec)
                identity = digest([spec.stable_key, redact(spec.canonical_text)])
                if spec.stable_key in erased:
                    source.note("Left out a memory that was erased here")
                elif identity in known:
                    source.note("Already imported")
                elif spec.valid_until and spec.valid_until <= timezone.now():
                    source.note("Left out an expired memory")
                elif (proposed := proposed + 1) > MAX_MEMORIES:
                    raise BadInput(f"one import may propose at most {MAX_MEMORIES:,} memories.")
                else:
                    known.add(identity)
                    if propose(actor, spec).proposal.closed_as:
                        source.note("Held a secret, which was redacted; the candidate is quarantined")
    return f"Proposed {counted(proposed, 'memory', 'memories')} in {namespace.name}."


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
