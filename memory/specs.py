"""What callers send."""

from datetime import datetime
from typing import Annotated, Literal, get_args
from uuid import UUID

from msgspec import Meta, field

from core.shapes import Identifier, JsonObject, Name, Shape, Url, matching
from evaluations.scoring.checks import Check, Phrase

MemoryClass = Literal["policy", "fact", "preference", "episode", "skill", "constraint"]
DescriptiveClass = Literal["fact", "preference", "episode"]
TrustClass = Literal["untrusted", "observed", "authenticated", "authoritative"]
SourceType = Literal["message", "document", "tool", "api", "operator", "system"]

DESCRIPTIVE: tuple[str, ...] = get_args(DescriptiveClass)
TRUST: tuple[str, ...] = get_args(TrustClass)
ELEVATED = ("authenticated", "authoritative")

MAX_TEXT, MAX_PAYLOAD_BYTES = 16_000, 32_000
StableKey = Annotated[str, matching(r"[A-Za-z0-9][A-Za-z0-9._:/-]{0,199}", "Letters, digits and . _ : / -")]
Moment = Annotated[datetime, Meta(tz=True)]
Query = Annotated[str, Meta(pattern=r"\S", max_length=4000)]
Why = Annotated[str, Meta(pattern=r"\S", max_length=2000)]
Base64 = Annotated[str, Meta(min_length=1, max_length=400)]
Phrases = Annotated[list[Phrase], Meta(max_length=50)]
Limit = Annotated[int, Meta(ge=1, le=100)]


class Screener(Shape):
    provider_id: Identifier
    model: Name


class NamespaceSpec(Shape):
    name: Name
    protected: bool = False
    agent_ids: Annotated[list[Identifier], Meta(max_length=20)] = []
    auto_advance: bool = False
    auto_approve: list[DescriptiveClass] = []
    screener: Screener | None = None
    project_id: UUID | None = None


class Expectation(Shape):
    recalls: Annotated[list[StableKey], Meta(max_length=50)] = []
    contains: Phrases | Phrase = []
    not_contains: Phrases | Phrase = []


class ScenarioSpec(Shape):
    name: Name
    query: Query
    expect: Expectation = field(default_factory=Expectation)
    checks: Annotated[list[Check], Meta(max_length=50)] = []
    limit: Limit = 10


class SourceKeySpec(Shape):
    identity: Name
    key_id: Name
    public_key: Base64


class Source(Shape):
    id: Name
    source_type: SourceType
    content: Annotated[str, Meta(min_length=1, max_length=200_000)]
    content_digest: Annotated[str, matching("[0-9a-f]{64}", "The SHA-256 of `content` in UTF-8.")]
    source_uri: Url | None = None
    signature_identity: Name | None = None
    signature_key_id: Name | None = None
    signature_algorithm: Literal["ed25519"] | None = None
    signature: Base64 | None = None
    valid_until: Moment | None = None


class CandidateSpec(Shape):
    namespace_id: UUID
    memory_class: MemoryClass
    trust_class: TrustClass
    canonical_text: Annotated[str, Meta(pattern=r"\S", max_length=MAX_TEXT)]
    source: Source
    payload: JsonObject = {}
    stable_key: StableKey | None = None
    valid_until: Moment | None = None


class ReviewSpec(Shape):
    decision: Literal["approved", "rejected", "quarantined"]
    reason: Why
    evaluation_run_id: UUID | None = None


class PromotionSpec(Shape):
    review_id: UUID
    reason: Why
    stable_key: StableKey | None = None


class RollbackSpec(Shape):
    target_version_id: UUID
    reason: Why


class Because(Shape):
    reason: Why


class SearchSpec(Shape):
    namespace_id: UUID
    query: Query
    purpose: Annotated[str, Meta(max_length=500)] = ""
    agent_id: Name | None = None
    revision: Annotated[int, Meta(ge=0, le=2**31 - 1)] | None = None
    limit: Limit = 10
