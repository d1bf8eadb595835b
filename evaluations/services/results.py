"""Reading a completed comparison case by case."""

from collections.abc import Sequence
from typing import Any, Protocol

from core.shapes import JsonObject, Shape
from evaluations.models import EvalRun
from evaluations.scoring.checks import ToolCall
from evaluations.scoring.inputs import Answer
from evaluations.specs import CaseContent
from evaluations.trials import JudgeNote, Trials


class GivenAnswer(Shape):
    run_id: str
    output: Any
    failure: str | None = None
    error: str = ""
    cost_usd: float | None = None
    tool_calls: list[ToolCall] = []


class ComparedCase(Shape):
    """A case, each version's answers by repetition, and its entry in the comparison's `perCase`."""

    case_id: str
    outcome: str
    case: CaseContent
    current: list[GivenAnswer]
    candidate: list[GivenAnswer]
    result: JsonObject
    judge_notes: list[JudgeNote] = []


class Scored(Protocol):
    """A `CaseResult`, or these of its columns."""

    @property
    def position(self) -> int: ...
    @property
    def outcome(self) -> str: ...
    @property
    def result(self) -> Any: ...


def cases_with(run: EvalRun, outcome: str, limit: int = 20) -> list[ComparedCase]:
    """The first cases that were `fixed`, `broken`, `unknown` or the `same`."""
    return compared(run, list(run.results.filter(outcome=outcome).order_by("position")[:limit]))


def compared(run: EvalRun, results: Sequence[Scored]) -> list[ComparedCase]:
    if run.summary is None or not results:
        return []
    trials = Trials(run, [row.position for row in results])
    return [
        ComparedCase(
            case_id=trial.case.id,
            outcome=row.outcome,
            case=trials.contents[row.position],
            current=[_given(answer) for answer in trial.current],
            candidate=[_given(answer) for answer in trial.candidate],
            result=row.result,
            judge_notes=trials.notes[row.position],
        )
        for row, trial in zip(results, trials.at(row.position for row in results), strict=True)
    ]


def _given(answer: Answer) -> GivenAnswer:
    return GivenAnswer(**{name: getattr(answer, name) for name in GivenAnswer.__struct_fields__})
