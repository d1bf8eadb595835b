"""The answers that several memory routes share."""

from datetime import datetime
from uuid import UUID

from core.shapes import JsonObject, Shape
from memory import models


class Provenance(Shape):
    provenance_verified: bool
    claim_signed: bool
    key_revoked: bool
    source: JsonObject


class Memory(Shape):
    id: UUID
    namespace_id: UUID
    lineage_id: UUID
    candidate_id: UUID
    stable_key: str
    version: int
    revision: int
    active: bool
    ended_as: str | None
    ended_in_revision: int | None
    erased: bool
    memory_class: str
    trust_class: str
    canonical_text: str
    payload: JsonObject
    content_digest: str
    valid_until: datetime | None
    created_at: datetime
    lineage: "list[Memory] | None" = None
    provenance: Provenance | None = None


class Released(Shape):
    memory_version_id: UUID
    lineage_id: UUID
    candidate_id: UUID
    revision: int
    version: int
    active: bool


class Erased(Shape):
    candidate_ids: list[UUID]


def present_memory(row: models.MemoryVersion) -> Memory:
    content = row.candidate
    return Memory(
        id=row.pk,
        namespace_id=row.namespace_id,
        lineage_id=row.lineage_id,
        candidate_id=content.pk,
        stable_key=row.lineage.stable_key,
        version=row.version,
        revision=row.since,
        active=row.active,
        ended_as=row.ended_as or None,
        ended_in_revision=row.until,
        erased=content.erased_at is not None,
        memory_class=content.memory_class,
        trust_class=content.trust_class,
        canonical_text=content.text,
        payload=content.payload,
        content_digest=content.content_digest,
        valid_until=content.valid_until,
        created_at=row.created_at,
    )


def present_provenance(candidate: models.Candidate) -> Provenance:
    revoked = bool(candidate.source_key and candidate.source_key.revoked_at)
    return Provenance(candidate.provenance_verified, candidate.claim_signed, revoked, candidate.source)


def present_release(row: models.MemoryVersion) -> Released:
    return Released(row.pk, row.lineage_id, row.candidate_id, row.until or row.since, row.version, row.until is None)
