"""How an eval run of any kind ends. A run that has ended already is left as it is."""

from typing import Any

from django.utils import timezone

from audit.services.trail import record
from core.actors import Actor
from core.writes import locked
from evaluations.models import EvalRun


def complete_run(run: EvalRun, summary: dict[str, Any], *, passed: bool, reason: str) -> None:
    end_run(Actor.system(run.tenant_id), run, EvalRun.Status.COMPLETED, summary=summary, passed=passed, reason=reason)


def fail_run(run: EvalRun, error: str) -> None:
    end_run(Actor.system(run.tenant_id), run, EvalRun.Status.FAILED, error=error, reason=error)


def end_run(actor: Actor, run: EvalRun, status: EvalRun.Status, **outcome: Any) -> bool:
    with locked(run.tenant_id):
        going = EvalRun.objects.filter(pk=run.pk, status__in=EvalRun.UNFINISHED, resumes=run.resumes)
        if not going.update(status=status, completed_at=timezone.now(), **outcome):
            return False
        run.refresh_from_db()
        record(actor, f"evaluation.{status}", run, run.project_id, kind=run.kind, passed=run.passed)
    return True
