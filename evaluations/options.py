"""What a caller may say about a comparison."""

from typing import Annotated, Literal

from msgspec import Meta

from core.shapes import JsonObject, Shape
from evaluations.scoring.inputs import DEFAULT_MARGIN, MAX_CONFIDENCE, MIN_CONFIDENCE, ClassWeights, Objective, Rule
from evaluations.scoring.sampling import Sample
from registry.specs import Template

DEFAULT_CAP_USD = 100.0
Cap = Annotated[float, Meta(gt=0, le=1e6, description="The run stops when its new calls have cost this many dollars.")]


class ComparisonOptions(Shape, kw_only=True):
    objective: Objective = "weightedYesShare"
    rule: Rule = "better"
    repetitions: Annotated[int, Meta(ge=1, le=10)] = 1
    k: Annotated[int, Meta(ge=1, le=100)] = 10
    class_weights: ClassWeights = "as-recorded"
    reads: Literal["recorded", "live"] = "recorded"
    sample: Sample | None = None
    confidence: Annotated[float, Meta(ge=MIN_CONFIDENCE, le=MAX_CONFIDENCE)] = MIN_CONFIDENCE
    margin: Annotated[float, Meta(gt=0, le=DEFAULT_MARGIN, description="The loss that `cheaper` must rule out.")] = (
        DEFAULT_MARGIN
    )
    stop_early: bool = False
    max_cost_usd: Cap | None = None


class PromptOverride(Shape):
    template: Template


class Overrides(Shape):
    """Block content that the candidate runs with in place of what it pins, by block id."""

    settings: Annotated[dict[str, JsonObject], Meta(max_length=20)] = {}
    prompts: Annotated[dict[str, PromptOverride], Meta(max_length=1)] = {}

    @property
    def templates(self) -> dict[str, str]:
        return {name: prompt.template for name, prompt in self.prompts.items()}


class Plan(Shape, kw_only=True):
    """What is settled when a comparison starts, beside its options."""

    overrides: Overrides | None = None
    candidate_only: bool = False
    # The positions of cases that are replayed only to count under `decisions`.
    unscored: list[int] = []
    needs_decisions: bool = False
    rubric_weight: float = 0.0
    judge_class_id: str | None = None
    # The candidate's, under a model runner.
    provider_id: str | None = None
    model: str | None = None
    correlation_id: str | None = None
    dry_run: bool = False
