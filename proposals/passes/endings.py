"""How a pass ends. Callers hold the tenant's lock."""

from django.utils import timezone

from audit.services.trail import record
from core.actors import Actor
from evaluations.models import EvalRun
from evaluations.services.endings import end_run
from proposals.models.passes import ImprovementPass


def pass_actor(improvement: ImprovementPass) -> Actor:
    return Actor.system(improvement.tenant_id, "improvement-pass")


def end_pass(actor: Actor, ending: ImprovementPass, status: ImprovementPass.Status, reason: str = "") -> None:
    if ending.waiting_for:
        end_run(actor, ending.waiting_for, EvalRun.Status.CANCELLED, reason="Its improvement pass ended.")
    ending.status, ending.reason, ending.finished_at = status, reason, timezone.now()
    ending.save()
    facts = {"proposalId": ending.proposal_id, "holdOutUse": ending.hold_out_use, "costUsd": ending.spent_usd}
    record(actor, f"improvement.{status}", ending, ending.from_version.agent.project_id, **facts)
