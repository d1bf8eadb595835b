"""What runs, judgments, judge classes and cases are made from."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from accounts.scopes import SegmentPath
from core.actors import ReviewerRole
from core.errors import BadInput
from core.shapes import Description, Name, Semver, Shape
from evaluations.scoring.checks import Check, Pointer
from evaluations.scoring.inputs import Correction, Weights
from evaluations.scoring.items import Item

Weight = Annotated[float, Meta(ge=0, le=1e6)]
Moment = Annotated[datetime, Meta(tz=True)]
YesOrNo = Literal["yes", "no"]
LONGEST_ITEM_KEY = 400


def in_utc(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC)
    except OverflowError as error:
        raise BadInput(f"The time {moment.isoformat()} is out of range.") from error


class RunSpec(Shape):
    agent_id: str
    input: Any
    output: Any
    agent_version: Semver | None = None
    project_id: str | None = None
    segments: SegmentPath = []
    cost_usd: Annotated[float, Meta(ge=0, le=1e6)] | None = None


class ItemRef(Shape):
    key: Annotated[str, Meta(min_length=1, max_length=LONGEST_ITEM_KEY)]
    pointer: Pointer | None = None
    rank: Annotated[int, Meta(ge=0, le=10**9)] | None = None

    @classmethod
    def to(cls, item: Item) -> "ItemRef":
        """An item's own id may be longer than a key can be; the pointer is what finds it."""
        return cls(item.key[:LONGEST_ITEM_KEY], item.pointer, item.rank)


class JudgmentSpec(Shape):
    run_id: str
    item: ItemRef
    verdict: YesOrNo
    reason: Description | None = None
    judge_class_id: str | None = None
    participant_id: Name | None = None
    correction: Annotated[Any, Meta(description="The item's right value. It becomes a check on the case.")] = None


class WholeTenant(Shape, tag_field="kind", tag="tenant"):
    pass


class OneProject(Shape, tag_field="kind", tag="project"):
    project_id: str


class OneAgent(Shape, tag_field="kind", tag="agent"):
    project_id: str
    agent_id: str


JudgeClassScope = WholeTenant | OneProject | OneAgent


class AssertableBy(Shape):
    """Who may judge under a class. Every part that is set must hold."""

    min_reviewer_role: ReviewerRole | None = None
    principal_kinds: Annotated[list[Literal["user", "service"]], Meta(min_length=1, max_length=2)] | None = None
    principal_ids: Annotated[list[Name], Meta(min_length=1, max_length=100)] | None = None

    def __post_init__(self) -> None:
        if not (self.min_reviewer_role or self.principal_kinds or self.principal_ids):
            raise ValueError("Name a minReviewerRole, principalKinds or principalIds")


class JudgeClassSpec(Shape):
    scope: JudgeClassScope
    name: Annotated[str, Meta(min_length=1, max_length=100)]
    weight: Weight
    description: Description | None = None
    assertable_by: AssertableBy | None = None


class JudgeClassChange(Shape):
    weight: Weight | None = None
    description: Description | None = None
    assertable_by: AssertableBy | UnsetType | None = UNSET


class ModelJudgeSpec(Shape):
    provider_id: str
    model: Name
    restricted: Annotated[bool, Meta(description="Whether its verdicts count under `restricted-only`.")] = False


class CaseSpec(Shape):
    input: Any
    expected: Any = UNSET
    checks: Annotated[list[Check], Meta(max_length=100)] = []
    output: Any = None
    must_pass: bool = False
    segments: SegmentPath = []


class Subject(Shape, tag_field="kind", tag="agent"):
    id: str
    version: str


class JudgeReason(Shape):
    verdict: str
    reason: str
    judge_class_id: str | None = None
    restricted: bool = False


class ItemSummary(Shape):
    """The judgments of one item, summed."""

    key: str
    pointer: str
    yes: int
    no: int
    yes_weight: float
    total_weight: float
    restricted: Weights
    reasons: list[JudgeReason]
    rank: int | None = None


class CaseContent(CaseSpec):
    """A case as it is stored. One that was copied from a run has a subject."""

    subject: Subject | None = None
    items: list[ItemSummary] = []
    corrections: list[Correction] = []


class JudgedRunsSpec(Shape):
    version: Annotated[Semver | None, Meta(description="The next number when absent.")] = None
    project_id: str | None = None
    agent_id: str | None = None
    agent_version: str | None = None
    flow_id: str | None = None
    since: Moment | None = None
    until: Moment | None = None
    judge_class_ids: Annotated[list[str], Meta(max_length=100)] | None = None
    min_judgments: Annotated[int, Meta(ge=1, le=10**6)] = 1
    segments: SegmentPath = []
    description: Description | None = None
