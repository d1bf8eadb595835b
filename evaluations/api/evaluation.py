"""A proposal's `evaluation` field."""

from datetime import datetime
from uuid import UUID

import msgspec
from msgspec import UNSET, UnsetType

from core.shapes import Shape
from evaluations.models import EvalRun
from evaluations.scoring.results import Cost, Decisions, Paired


class Progress(Shape):
    """In cases."""

    done: int
    total: int


class Evaluation(Shape):
    eval_run_id: UUID
    suite_id: str
    objective: str
    rule: str
    started_at: datetime
    run_status: str
    progress: Progress
    reason: str = ""
    cases: int | None = None
    baseline: float | UnsetType | None = UNSET
    candidate: float | UnsetType | None = UNSET
    delta: float | UnsetType | None = UNSET
    spread: float | None = None
    better: bool | None = None
    passed: bool | None = None
    confidence: float | None = None
    margin: float | None = None
    paired: Paired | None = None
    cost: Cost | None = None
    decisions: Decisions | None = None
    awaiting_judgment: int | None = None
    judging_could_change: bool | None = None
    cases_to_settle: int | None = None
    stopped_early: bool = False


def evaluation_of(run: EvalRun) -> Evaluation:
    """Needs `suite_version__suite` selected."""
    assert run.suite_version is not None
    fields = {
        "evalRunId": run.pk,
        "suiteId": run.suite_version.suite.name,
        "objective": run.comparison.objective,
        "rule": run.comparison.rule,
        "startedAt": run.created_at,
        "runStatus": str(run.status),
        "progress": {"done": run.done, "total": run.total},
        "reason": run.reason,
    }
    if run.summary:
        verdict = run.summary["verdict"]
        fields |= {name: verdict[name] for name in Evaluation.__struct_encode_fields__ if name in verdict}
        fields["cases"] = run.summary["cases"]
    return msgspec.convert(fields, Evaluation)
