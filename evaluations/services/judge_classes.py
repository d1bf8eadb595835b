"""Kinds of judges, the model judge among them."""

from django.utils import timezone
from msgspec import UNSET

from accounts.services.places import project_or_default
from audit.services.trail import record
from core.actors import Actor, Role
from core.errors import BadInput, Conflict, Forbidden, NotFound
from core.models import TenantQuerySet
from core.shapes import parse, plain
from core.writes import write
from evaluations.models import JudgeClass, Run
from evaluations.specs import AssertableBy, JudgeClassChange, JudgeClassSpec, ModelJudgeSpec, OneAgent, WholeTenant
from registry.models import Agent, Provider

MODEL_JUDGE = "model-judge"


def live_classes() -> TenantQuerySet[JudgeClass]:
    return JudgeClass.objects.related("agent", "provider").filter(unregistered_at=None)


def model_judge() -> JudgeClass | None:
    return live_classes().exclude(provider=None).first()


@write(Role.ADMIN)
def create_judge_class(actor: Actor, spec: JudgeClassSpec) -> JudgeClass:
    scope = spec.scope
    project = None if isinstance(scope, WholeTenant) else project_or_default(actor, scope.project_id)
    agent = Agent.objects.find(actor, name=scope.agent_id) if isinstance(scope, OneAgent) else None
    if live_classes().filter(project=project, agent=agent, name=spec.name).exists():
        raise Conflict(f"This scope has a judge class called {spec.name!r}.", code="judge-class-name-taken")
    row = JudgeClass(name=spec.name, project=project, agent=agent, weight=spec.weight)
    row.description, row.assertable_by = spec.description or "", plain(spec.assertable_by)
    return _save(actor, row, "created")


@write(Role.ADMIN)
def update_judge_class(actor: Actor, judge_class_id: str, change: JudgeClassChange) -> JudgeClass:
    row = live_classes().find(actor, pk=judge_class_id)
    row.weight = row.weight if change.weight is None else change.weight
    row.description = row.description if change.description is None else change.description
    if change.assertable_by is not UNSET:
        row.assertable_by = plain(change.assertable_by)
    return _save(actor, row, "updated")


@write(Role.ADMIN)
def unregister_judge_class(actor: Actor, judge_class_id: str) -> JudgeClass:
    row = live_classes().find(actor, pk=judge_class_id)
    row.unregistered_at = timezone.now()
    return _save(actor, row, "unregistered")


@write(Role.ADMIN)
def save_model_judge(actor: Actor, spec: ModelJudgeSpec) -> JudgeClass:
    provider = Provider.objects.find(actor, name=spec.provider_id)
    row = model_judge() or create_judge_class(actor, JudgeClassSpec(WholeTenant(), MODEL_JUDGE, 1.0))
    row.provider, row.model = provider, spec.model
    row.assertable_by = plain(AssertableBy(principal_kinds=["service"])) if spec.restricted else None
    return _save(actor, row, "updated")


def usable_class(actor: Actor, judge_class_id: str) -> JudgeClass:
    try:
        return live_classes().find(actor, pk=judge_class_id)
    except NotFound:
        raise _not_applicable("`judgeClassId` is not a judge class in use.") from None


def check_assertable(actor: Actor, judge_class: JudgeClass, run: Run) -> None:
    if not applies_to(judge_class, run):
        raise _not_applicable(f"The judge class {judge_class.name!r} is for another project or agent.")
    if not may_assert(actor, judge_class):
        raise Forbidden(f"You may not judge as {judge_class.name!r}.", code="judge-class-not-allowed")


def applies_to(judge_class: JudgeClass, run: Run) -> bool:
    return judge_class.project_id in (None, run.project_id) and judge_class.agent_id in (None, run.agent_id)


def may_assert(actor: Actor, judge_class: JudgeClass) -> bool:
    if judge_class.provider_id or judge_class.assertable_by is None:
        return not judge_class.provider_id
    rule = parse(judge_class.assertable_by, AssertableBy)
    return (
        (not rule.min_reviewer_role or actor.has(Role.from_wire(rule.min_reviewer_role)))
        and (not rule.principal_kinds or actor.kind in rule.principal_kinds)
        and (not rule.principal_ids or actor.id in rule.principal_ids)
    )


def _not_applicable(message: str) -> BadInput:
    return BadInput(message, code="judge-class-not-applicable")


def _save(actor: Actor, row: JudgeClass, event: str) -> JudgeClass:
    if row.project_id is None:
        actor.require_tenant_admin()
    row.save()
    facts = {"name": row.name, "weight": row.weight, "assertableBy": row.assertable_by, "model": row.model or None}
    record(actor, f"judge-class.{event}", row, row.project_id, **facts)
    return row
