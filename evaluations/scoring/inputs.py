"""What a comparison is computed from."""

from typing import Any, Literal

from msgspec import UNSET, Struct

from evaluations.scoring.checks import Check, ToolCall

Objective = Literal["weightedYesShare", "weightedPrecisionAtK"]
ClassWeights = Literal["as-recorded", "restricted-only"]
Rule = Literal["better", "cheaper"]

MIN_CONFIDENCE = 0.95
MAX_CONFIDENCE = 0.999999
DEFAULT_MARGIN = 0.05


class Weights(Struct, rename="camel", frozen=True):
    yes_weight: float = 0.0
    total_weight: float = 0.0


class JudgedItem(Struct, rename="camel", frozen=True):
    """The judgments of one item, summed. A listed case's item converts to this as it is."""

    key: str
    yes_weight: float
    total_weight: float
    pointer: str | None = None
    rank: int | None = None
    restricted: Weights = Weights()


class Correction(Struct, rename="camel", frozen=True):
    """The right value for the item at `pointer`, as a judge gave it."""

    value: Any
    pointer: str = ""
    restricted: bool = False


class Answer(Struct, kw_only=True):
    """One output of an agent: the recorded one, or one repetition of a replay."""

    output: Any = None
    run_id: str = ""
    # "outage": the agent could not be reached, so the answer is unknown. "agent": it failed by itself.
    failure: Literal["outage", "agent"] | None = None
    error: str = ""
    cost_usd: float | None = None
    tool_calls: list[ToolCall] = []
    # The model judge's verdict by rubric text. None or absent: it gave none.
    rubrics: dict[str, bool | None] = {}
    # People's judgments of this very output; read from `Case.recorded` and `Case.judged_answers`.
    judged: list[JudgedItem] = []


class Case(Struct, kw_only=True):
    id: str
    recorded: Answer | None = None
    # Every replay of this case that people have judged, in any run, once each.
    judged_answers: list[Answer] = []
    expected: Any = UNSET
    checks: list[Check] = []
    corrections: list[Correction] = []
    must_pass: bool = False
    # Coarse to fine, each as "key:value".
    segments: tuple[str, ...] = ()


class Trial(Struct):
    """A case with both versions' replays, in repetition order. A missing repetition counts as an outage."""

    case: Case
    current: list[Answer]
    candidate: list[Answer]


class Options(Struct, kw_only=True, frozen=True):
    objective: Objective = "weightedYesShare"
    rule: Rule = "better"
    repetitions: int = 1
    k: int = 10
    class_weights: ClassWeights = "as-recorded"
    confidence: float = MIN_CONFIDENCE
    # Under `cheaper`: the largest loss that the evidence may leave possible.
    margin: float = DEFAULT_MARGIN
    stop_early: bool = False
    # A model-settings change is kept only with a correction checked and none broken.
    needs_decisions: bool = False
    # The weight of the model judge's class; 0 when that class does not count under `class_weights`.
    rubric_weight: float = 1.0

    def __post_init__(self) -> None:
        if not MIN_CONFIDENCE <= self.confidence <= MAX_CONFIDENCE:
            raise ValueError(f"The confidence must be between {MIN_CONFIDENCE} and {MAX_CONFIDENCE}.")
