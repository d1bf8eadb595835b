"""Starting and cancelling a pass."""

from uuid import UUID

from audit.models import AuditEvent
from audit.services.trail import record
from core.actors import Actor, Role
from core.errors import Conflict
from core.jobs import Again, enqueue, job
from core.shapes import plain
from core.writes import locked, write
from proposals.models.passes import ImprovementPass, ImprovementSchedule, PassEntrant
from proposals.passes.advancing import advance
from proposals.passes.endings import end_pass, pass_actor
from proposals.passes.planning import Planned


@write(Role.MEMBER)
def start_pass(actor: Actor, planned: Planned, schedule: ImprovementSchedule | None = None) -> ImprovementPass:
    started = ImprovementPass.objects.create(
        from_version=planned.version,
        suite_version=planned.suite,
        options_data=plain(planned.spec.alone()),
        seed=planned.seed,
        requested_by=actor.ref,
        schedule_id=schedule.pk if schedule else None,
        **ImprovementPass.scope_fields(planned.spec.scope),
    )
    planned.split.improvement_pass = started
    planned.split.save(force_insert=True)
    PassEntrant.objects.create(improvement_pass=started, number=0, block_id=planned.block_id, content=planned.content)
    facts = {"version": str(planned.version), "suite": str(planned.suite), "options": started.options_data}
    record(actor, "improvement.started", started, planned.version.agent.project_id, **facts)
    enqueue(take_step, started.pk)
    return started


@write(Role.MEMBER)
def cancel_pass(actor: Actor, running: ImprovementPass) -> ImprovementPass:
    running.refresh_from_db()
    if not running.is_running or running.proposal_id:
        raise Conflict("This pass has reached its end already.", code="improvement-pass-finished")
    end_pass(actor, running, ImprovementPass.Status.CANCELLED)
    return running


def wake_waiting_pass(event: AuditEvent) -> None:
    if event.action in ("evaluation.completed", "evaluation.failed", "evaluation.cancelled"):
        waiting = ImprovementPass.objects.filter(
            waiting_for=UUID(event.subject_id), status=ImprovementPass.Status.RUNNING
        )
        for pass_id in waiting.values_list("pk", flat=True):
            enqueue(take_step, pass_id)


def _load(key: str) -> ImprovementPass:
    return ImprovementPass.objects.related("from_version__agent", "suite_version__suite", "waiting_for").get(pk=key)


def _give_up(key: str, error: str) -> None:
    with locked(_load(key).tenant_id):
        if (stuck := _load(key)).is_running:
            end_pass(pass_actor(stuck), stuck, ImprovementPass.Status.FAILED, error)


@job("proposals.improvement_step", on_give_up=_give_up)
def take_step(key: str) -> Again | None:
    return advance(_load(key))
