"""What a caller may say about an improvement pass or its schedule."""

from typing import Annotated, Literal

from msgspec import Meta, field

from accounts.scopes import Scope
from core.shapes import Identifier, Name, Shape
from evaluations.scoring.inputs import ClassWeights, Objective, Rule

DEFAULT_BUDGET_USD = 5.0
DEFAULT_CANDIDATES = 30
DEFAULT_DRAFTS = 3

Tier = Literal["settings", "prompt"]


class DraftingModel(Shape):
    provider_id: Name
    model: Name


class PassBudget(Shape):
    max_cost_usd: Annotated[float, Meta(gt=0, le=100)] = DEFAULT_BUDGET_USD
    max_candidates: Annotated[int, Meta(ge=1, le=200)] = DEFAULT_CANDIDATES


class PassOptions(Shape, kw_only=True):
    tiers: Annotated[list[Tier], Meta(min_length=1, max_length=1)] = field(default_factory=lambda: ["settings"])
    rule: Rule = "better"
    objective: Objective = "weightedYesShare"
    class_weights: ClassWeights = "restricted-only"
    budget: PassBudget = field(default_factory=PassBudget)
    model: Annotated[DraftingModel | None, Meta(description="For a prompt pass: the model that drafts.")] = None
    candidates: Annotated[int, Meta(ge=1, le=5, description="For a prompt pass: how many drafts.")] = DEFAULT_DRAFTS
    repetitions: Annotated[int, Meta(ge=1, le=10, description="Of the proof. The search replays each case once.")] = 1

    @property
    def is_prompt(self) -> bool:
        return self.tiers == ["prompt"]

    @property
    def aim(self) -> str:
        return "a better prompt" if self.is_prompt else f"{self.rule} settings"

    @property
    def max_candidates(self) -> int:
        return min(self.candidates, self.budget.max_candidates) if self.is_prompt else self.budget.max_candidates

    def alone(self) -> "PassOptions":
        """Without the fields of the body that these options came in."""
        return PassOptions(**{name: getattr(self, name) for name in PassOptions.__struct_fields__})


class PassSpec(PassOptions, kw_only=True):
    agent_id: str
    scope: Scope
    suite_id: str
    from_version: Annotated[str | None, Meta(description="The version that serves the scope when absent.")] = None


class ScheduleSpec(PassOptions, kw_only=True):
    scope: Scope
    suite_id: Annotated[Identifier, Meta(description="Gets a new version from the judgments before each pass.")]
    min_new_judgments: Annotated[int, Meta(ge=1, le=100_000)] = 50
    min_hours_between: Annotated[float, Meta(ge=0, le=24 * 365)] = 24
