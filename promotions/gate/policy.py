"""What a gate policy can ask for."""

from typing import Annotated, Literal

from msgspec import Meta

from core.actors import ReviewerRole
from core.shapes import Shape

Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=0)]


class SuiteRule(Shape):
    id: str
    version: str | None = None


class ComparisonRule(Shape):
    max_age_hours: Annotated[float, Meta(gt=0)] | None = None
    suite: SuiteRule | None = None


class EvidenceRule(Shape):
    min_cases: Count | None = None
    min_weight: Annotated[float, Meta(ge=0)] | None = None


class MetricRule(Shape):
    name: Literal["weightedYesShare", "judgedCoverage", "weightedPrecisionAtK"]
    k: Annotated[int, Meta(ge=1, le=100)] | None = None
    min_candidate: Share | None = None
    max_drop: Share | None = None


class ReplayRule(Shape):
    """A limit that is left out is 0."""

    max_diverged: Count | None = None
    max_errors: Count | None = None
    max_refused_writes: Count | None = None
    max_stopped: Count | None = None


class ApprovalRule(Shape):
    role: Annotated[ReviewerRole | None, Meta(description="`senior` when left out.")] = None
    separate_approver: Annotated[bool | None, Meta(description="Stored only: the approver is always separate.")] = None


class PolicySpec(Shape):
    """Adds to the verdict and the one approval that every promotion needs; only `waive` takes away."""

    comparison: ComparisonRule | None = None
    evidence: EvidenceRule | None = None
    metrics: Annotated[list[MetricRule], Meta(max_length=20)] | None = None
    replay: ReplayRule | None = None
    approvals: ApprovalRule | None = None
    only_restricted_classes: bool | None = None
    waive: list[Literal["verdict", "approval"]] | None = None

    def waives(self, need: str) -> bool:
        return need in (self.waive or ())

    def reads_comparison(self) -> bool:
        rules = (self.comparison, self.evidence, self.metrics, self.replay, self.only_restricted_classes)
        return any(rules) or not self.waives("verdict")
