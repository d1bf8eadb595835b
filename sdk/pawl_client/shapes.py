"""What the server answers. Fields that a newer server adds are ignored."""

import hashlib
import uuid
from collections.abc import Mapping
from typing import Any, Literal, Self, TypeAlias

import msgspec

# A segment path, coarse to fine: {"company": "acme", "team": "billing"}.
Segments: TypeAlias = Mapping[str, str]
MemoryClass: TypeAlias = Literal["policy", "fact", "preference", "episode", "skill", "constraint"]
TrustClass: TypeAlias = Literal["untrusted", "observed", "authenticated", "authoritative"]
SourceType: TypeAlias = Literal["message", "document", "tool", "api", "operator", "system"]


def segment_path(segments: Segments | None) -> list[dict[str, str]] | None:
    return [{"key": key, "value": value} for key, value in segments.items()] if segments else None


class Shape(msgspec.Struct, rename="camel", frozen=True, omit_defaults=True):
    pass


class Identified(Shape, frozen=True):
    id: str


class Item(Shape, frozen=True):
    key: str


class Run(Identified, frozen=True):
    items: list[Item]


class Paired(Shape, frozen=True):
    current: float | None = None
    delta: float | None = None
    lower: float | None = None
    upper: float | None = None
    fixed: int = 0
    broken: int = 0
    unknown: int = 0


class Cost(Shape, frozen=True):
    current_usd: float | None = None
    candidate_usd: float | None = None


class Evaluation(Shape, frozen=True):
    eval_run_id: str
    suite_id: str
    rule: str = "better"
    candidate: float | None = None
    cases: int | None = None
    paired: Paired | None = None
    cost: Cost | None = None
    reason: str | None = None


class Promotion(Identified, frozen=True):
    status: str
    approval_id: str | None = None
    live_now: bool | None = None


class Change(Shape, frozen=True):
    block_id: str
    content: dict[str, Any]


class Proposal(Identified, frozen=True):
    agent_id: str
    from_version: str
    status: str
    change: Change
    evaluation: Evaluation | None = None
    promotion: Promotion | None = None

    @property
    def passed(self) -> bool:
        """The evidence holds, and nobody has turned the change down or taken it back."""
        if self.status == "promoted":
            return bool(self.promotion and self.promotion.live_now)
        return self.status in {"evaluated", "in-review"}


class Action(Identified, frozen=True):
    kind: str
    title: str
    status: str


class Decision(Shape, frozen=True):
    status: str
    note: str | None = None

    @property
    def approved(self) -> bool:
        return self.status in {"approved", "applied"}


class Memory(Identified, frozen=True):
    lineage_id: str
    stable_key: str
    canonical_text: str
    score: float
    payload: Any = None


class Recall(Shape, frozen=True):
    revision: int
    read_receipt_id: str
    memories: list[Memory]


class Finding(Shape, frozen=True):
    rule_id: str
    severity: str
    message: str


class Candidate(Identified, frozen=True):
    state: str
    provenance_verified: bool = False
    findings: list[Finding] = []


class Source(Shape, frozen=True):
    """Where a memory came from."""

    id: str
    source_type: SourceType
    content: str
    content_digest: str
    source_uri: str | None = None
    signature_identity: str | None = None
    signature_key_id: str | None = None
    signature_algorithm: str | None = None
    signature: str | None = None

    @classmethod
    def of(cls, content: str, source_type: SourceType = "message", *, uri: str | None = None) -> Self:
        return cls(str(uuid.uuid4()), source_type, content, hashlib.sha256(content.encode()).hexdigest(), uri)
