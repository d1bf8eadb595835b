"""What a comparison found, in the shapes the API serves. A field with a default is left out when unset."""

from typing import Literal

from core.shapes import Shape
from evaluations.scoring.inputs import Objective, Rule


class Sums(Shape):
    yes_weight: float
    total_weight: float


class FreshSums(Sums):
    items: int


class OutputScore(Sums):
    items: int
    judged_items: int
    top_k: Sums
    fresh: FreshSums | None = None


class KeptItem(Shape):
    key: str
    rank_before: int | None = None
    rank: int | None = None


class DroppedItem(Shape):
    key: str
    rank_before: int | None = None


class NewItem(Shape):
    key: str
    pointer: str
    rank: int | None = None
    judged: Sums | None = None


class Changes(Shape):
    kept: list[KeptItem]
    dropped: list[DroppedItem]
    new: list[NewItem]


class AwaitingItem(Shape):
    """An item that needs a judgment, and a replay on which to record it."""

    run_id: str
    key: str
    pointer: str
    rank: int | None = None


class CasePair(Shape):
    """Both versions' scores on the objective, with what is unknown counted against the change."""

    current: float
    candidate: float
    outcome: Literal["fixed", "broken", "same", "unknown"]


class CaseResult(Shape):
    case_id: str
    run_ids: list[str]
    baseline: OutputScore
    candidate: list[OutputScore]
    # Pawl replays an agent as a whole, so these four never vary; clients require them.
    diverged: bool
    refused_writes: int
    no_context: bool
    approval_skipped: bool
    paired: CasePair
    changes: Changes | None = None
    error: str | None = None
    awaiting: list[AwaitingItem] = []
    decision: Literal["kept", "broken", "stillFailing", "fixed"] | None = None


class Metric(Shape):
    baseline: float | None
    candidate: float | None
    delta: float | None
    n: int
    weight: float
    baseline_n: int
    baseline_weight: float
    direction: Literal["higher"]
    k: int | None = None
    spread: float | None = None
    fresh_weight: float | None = None


class Metrics(Shape):
    weighted_yes_share: Metric
    judged_coverage: Metric
    weighted_precision_at_k: Metric

    def of(self, objective: Objective) -> Metric:
        return self.weighted_yes_share if objective == "weightedYesShare" else self.weighted_precision_at_k


class Paired(Shape):
    """The mean per-case difference and its one-sided bounds. `fixed`, `broken` and `unknown` count cases."""

    current: float
    delta: float
    lower: float
    upper: float
    fixed: int
    broken: int
    unknown: int


class Cost(Shape):
    current_usd: float
    candidate_usd: float


class Decisions(Shape):
    checked: int
    kept: int
    broken: int
    still_failing: int


class SegmentResult(Shape):
    segments: list[str]
    cases: int
    paired: Paired
    worse: bool


class Verdict(Shape):
    """`passed` makes a proposal `evaluated`. Under `cheaper` it can hold while `better` does not."""

    passed: bool
    better: bool
    rule: Rule
    objective: Objective
    confidence: float
    reason: str
    baseline: float | None
    candidate: float | None
    delta: float | None
    paired: Paired
    awaiting_judgment: int
    judging_could_change: bool
    spread: float | None = None
    cost: Cost | None = None
    decisions: Decisions | None = None
    margin: float | None = None
    cases_to_settle: int | None = None
    stopped_early: bool = False


class Comparison(Shape):
    status: Literal["completed", "partial", "failed"]
    cases: int
    # Cases none of whose candidate repetitions ran.
    errors: int
    # Answers of either version on which the model judge gave no verdict.
    judge_errors: int
    metrics: Metrics
    verdict: Verdict
    by_segment: list[SegmentResult]
    per_case: list[CaseResult]
