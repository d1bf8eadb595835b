"""What an evaluation found, and what follows from it. Imports no Django.

Memories are named by id, so the only text here that an erasure must find is in queries and answers.
"""

from typing import Any, Literal
from uuid import UUID

from core.shapes import Shape
from evaluations.scoring.checks import Assertion, Check, Contains, ToolCall, ToolCalled
from evaluations.scoring.values import as_text
from memory.specs import Expectation

Outcome = Literal["regressed", "fixed", "passing", "failing", "changed", "unchanged"]
Status = Literal["passed", "regressed", "inconclusive"]


class Recall(Shape):
    memory_ids: list[UUID]
    failures: list[str]


class Reply(Shape):
    output: Any
    tool_calls: list[ToolCall]
    failures: list[str]
    error: str | None = None


class Replay(Shape):
    agent_id: str
    baseline: Reply
    candidate: Reply
    answer_changed: bool
    tool_calls_changed: bool


class Result(Shape):
    """One scenario, or one real query, without the candidate and with it."""

    scenario_id: UUID | None
    name: str
    query: str
    outcome: Outcome
    baseline: Recall
    candidate: Recall
    replays: list[Replay]
    unknown: str | None = None
    """Why the result cannot be relied on."""


def unmet(expect: Expectation, keys: list[str], contents: list[Any]) -> list[str]:
    """Judges what a search returned: each memory's stable key, and its text and payload."""

    def mentioned(phrase: str) -> bool:
        return Contains(phrase, ignore_case=True).passes(contents)

    return [
        *(f"does not recall {key}" for key in expect.recalls if key not in keys),
        *(f"lacks {phrase!r}" for phrase in _listed(expect.contains) if not mentioned(phrase)),
        *(f"holds {phrase!r}" for phrase in _listed(expect.not_contains) if mentioned(phrase)),
    ]


def _listed(phrases: list[str] | str) -> list[str]:
    return [phrases] if isinstance(phrases, str) else phrases


def failed_checks(checks: list[Check], output: Any, calls: list[ToolCall]) -> list[str]:
    def passes(check: Check) -> bool:
        if isinstance(check, ToolCalled):
            return check.passes(calls)
        return isinstance(check, Assertion) and check.passes(output)

    return [f"fails {as_text(check)}" for check in checks if not passes(check)]


def outcome_of(result: Result) -> Outcome:
    if result.scenario_id is None:
        return "unchanged" if result.baseline.memory_ids == result.candidate.memory_ids else "changed"
    # Retrieval and each agent count alone, so that one that already fails cannot hide another that breaks.
    pairs = [(not result.baseline.failures, not result.candidate.failures)]
    answered = [replay for replay in result.replays if not (replay.baseline.error or replay.candidate.error)]
    pairs += [(not replay.baseline.failures, not replay.candidate.failures) for replay in answered]
    if (True, False) in pairs:
        return "regressed"
    if not all(after for _, after in pairs):
        return "failing"
    return "fixed" if (False, True) in pairs else "passing"


def conclude(results: list[Result], *, protected: bool) -> tuple[Status, str]:
    scenarios = [result for result in results if result.scenario_id]
    if broken := [result.name for result in scenarios if result.outcome == "regressed"]:
        return "regressed", f"The candidate breaks {len(broken)} of {len(scenarios)} scenarios: {', '.join(broken)}."
    if unknown := next((result.unknown for result in results if result.unknown), None):
        return "inconclusive", f"{unknown.rstrip('.')}. Evaluate again once that is mended."
    if not scenarios:
        reason = "The namespace has no scenarios, so nothing was checked."
        return ("inconclusive", f"{reason} A protected namespace needs one.") if protected else ("passed", reason)
    passing = sum(result.outcome != "failing" for result in scenarios)
    return "passed", f"No scenario regressed; {passing} of {len(scenarios)} pass with the candidate in place."
