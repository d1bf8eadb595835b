"""Searching a namespace, with a receipt."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from core.actors import Actor
from core.errors import Invalid
from core.shapes import JsonObject, Shape
from memory.models import LastRead, MemoryVersion, Namespace, ReadReceipt, Revision
from memory.services.embedding import embedder
from memory.services.indexes import index_of
from memory.specs import SearchSpec
from proposals.screening.secrets import redact
from registry.models import Agent

CONSOLE = "A search in the console"


class Recalled(Shape):
    """A memory as an agent receives it."""

    id: UUID
    lineage_id: UUID | None
    candidate_id: UUID
    stable_key: str
    version: int
    memory_class: str
    trust_class: str
    canonical_text: str
    payload: JsonObject
    valid_until: datetime | None
    score: float


@dataclass(frozen=True)
class Found:
    namespace: Namespace
    agent: Agent | None
    revision: int
    memories: list[Recalled]


_COLUMNS = [
    *("pk", "lineage_id", "candidate_id", "lineage__stable_key", "version"),
    *(f"candidate__{name}" for name in ("memory_class", "trust_class", "text", "payload", "valid_until")),
]


def recalled(ids: Iterable[UUID]) -> dict[UUID, Recalled]:
    """By version id, with no score yet. What was erased is left out."""
    rows = MemoryVersion.objects.filter(pk__in=ids, candidate__erased_at=None).values_list(*_COLUMNS)
    return {row[0]: Recalled(*row, score=0) for row in rows}  # type: ignore[misc]


@lru_cache(maxsize=4096)
def _agent(actor: Actor, name: str) -> Agent:
    """An agent keeps its name and project, and is never deleted."""
    return Agent.objects.find(actor, name=name)


def find(actor: Actor, spec: SearchSpec) -> Found:
    """The slow half of a search, which writes nothing. Follow it with `leave_receipt`."""
    namespace = Namespace.objects.find(actor, pk=spec.namespace_id)
    agent = _agent(actor, spec.agent_id) if spec.agent_id else None
    revision, at = namespace.revision, timezone.now()
    if spec.revision is not None and spec.revision != revision:
        if spec.revision > revision:
            raise Invalid("/revision", f"the namespace is only at revision {revision}")
        revision = spec.revision
        at = Revision.objects.get(namespace=namespace, number=revision).created_at if revision else at
    vector = embedder().embed_one(spec.query)
    with index_of(namespace) as index:
        hits = index.search(spec.query, vector, index.live(revision, at.timestamp()), spec.limit)
    memories = recalled([hit.key for hit in hits])
    for hit in hits:
        if hit.key in memories:
            memories[hit.key].score = hit.score
    return Found(namespace, agent, revision, [memories[hit.key] for hit in hits if hit.key in memories])


@transaction.atomic
def leave_receipt(actor: Actor, spec: SearchSpec, found: Found) -> ReadReceipt:
    if found.agent:
        LastRead.objects.bulk_create(
            [LastRead(agent=found.agent, namespace=found.namespace, revision=found.revision)],
            update_conflicts=True,
            unique_fields=["agent", "namespace"],
            update_fields=["revision", "created_at"],
        )
    return ReadReceipt.objects.create(
        namespace=found.namespace,
        revision=found.revision,
        agent=found.agent,
        reader=actor.ref,
        reader_name=actor.name,
        query=redact(spec.query),
        purpose=redact(spec.purpose),
        memory_ids=" ".join(str(memory.id) for memory in found.memories),
    )
