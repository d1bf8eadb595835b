"""Passes that start by themselves, once enough new judgments have arrived."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.scopes import SegmentScope, project_of
from accounts.services.places import check_scope
from audit.services.trail import record
from core.actors import Actor, Role
from core.errors import Invalid, PawlError
from core.shapes import parse, plain
from core.writes import locked, write
from evaluations.models import Run, Suite
from evaluations.services.judged_suites import build_from_judgments
from evaluations.services.judgments import live_judgments
from evaluations.specs import JudgedRunsSpec
from promotions.services.live import serving
from proposals.models.passes import ImprovementPass, ImprovementSchedule
from proposals.passes.lifecycle import start_pass
from proposals.passes.planning import check_improvable, plan_pass
from proposals.passes.specs import PassSpec, ScheduleSpec
from registry.models import Agent


@write(Role.ADMIN)
def set_schedule(actor: Actor, agent: Agent, spec: ScheduleSpec) -> ImprovementSchedule:
    check_scope(actor, spec.scope)
    check_improvable(actor, serving(agent, spec.scope), spec)
    _check_suite(agent, spec)
    schedule, _ = ImprovementSchedule.objects.update_or_create(
        agent=agent, defaults={"spec_data": plain(spec), "problem": ""}
    )
    record(actor, "improvement.scheduled", schedule, agent.project_id, agentId=agent.name, spec=schedule.spec_data)
    return schedule


@write(Role.ADMIN)
def remove_schedule(actor: Actor, agent: Agent) -> None:
    schedule = ImprovementSchedule.objects.find(actor, agent=agent)
    record(actor, "improvement.unscheduled", schedule, agent.project_id, agentId=agent.name)
    schedule.delete()


def new_judgments(schedule: ImprovementSchedule) -> int:
    spec, agent = schedule.spec, schedule.agent
    recorded = Run.objects.filter(agent=agent, project=project_of(spec.scope) or agent.project_id, replay_of=None)
    # Given a join, SQLite would start from every run of the agent.
    judgments = live_judgments().filter(
        Exists(recorded.filter(pk=OuterRef("run"))), created_at__gt=schedule.counted_until
    )
    return (judgments.filter(restricted=True) if spec.class_weights == "restricted-only" else judgments).count()


def fire_due_schedules() -> None:
    for schedule in ImprovementSchedule.objects.related("agent"):
        if _is_due(schedule):
            with locked(schedule.tenant_id):
                fresh = ImprovementSchedule.objects.related("agent").filter(pk=schedule.pk).first()
                if fresh and _is_due(fresh):
                    _fire(fresh)


def _is_due(schedule: ImprovementSchedule) -> bool:
    spec = schedule.spec
    if schedule.fired_at and timezone.now() < schedule.fired_at + timedelta(hours=spec.min_hours_between):
        return False
    running = ImprovementPass.objects.filter(from_version__agent=schedule.agent, status=ImprovementPass.Status.RUNNING)
    return new_judgments(schedule) >= spec.min_new_judgments and not running.exists()


def _fire(schedule: ImprovementSchedule) -> None:
    actor, spec, agent = Actor.system(schedule.tenant_id, "improvement-schedule"), schedule.spec, schedule.agent
    schedule.counted_until = schedule.fired_at = timezone.now()
    runs = JudgedRunsSpec(
        agent_id=agent.name,
        project_id=str(project_of(spec.scope) or agent.project_id),
        segments=spec.scope.path if isinstance(spec.scope, SegmentScope) else [],
    )
    asked = {**plain(spec.alone()), "agentId": agent.name, "scope": plain(spec.scope), "suiteId": spec.suite_id}
    try:
        with transaction.atomic():
            _check_suite(agent, spec)
            build_from_judgments(actor, spec.suite_id, runs)
            start_pass(actor, plan_pass(actor, parse(asked, PassSpec)), schedule)
        schedule.problem = ""
    except PawlError as error:
        schedule.problem = error.message
    schedule.save()


def _check_suite(agent: Agent, spec: ScheduleSpec) -> None:
    suite = Suite.objects.related("latest").filter(name=spec.suite_id).first()
    if suite and suite.latest and suite.latest.source.get("agentId") != agent.name:
        problem = f"rebuilding {suite} from the judgments of {agent} would replace other cases; name a new test set"
        raise Invalid("/suiteId", problem)
