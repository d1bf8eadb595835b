"""Namespaces, their scenarios, and the keys that sources sign with."""

from django.db.models import F
from django.utils import timezone

from accounts.services.places import project_or_default
from audit.services.trail import record
from core.actors import Actor, Role
from core.errors import Conflict, Invalid
from core.shapes import plain
from core.writes import write
from evaluations.scoring.checks import Assertion, ToolCalled, validate_checks
from memory.models import Namespace, Scenario, SourceKey
from memory.provenance import read_public_key
from memory.specs import NamespaceSpec, ScenarioSpec, SourceKeySpec
from registry.models import Agent, Provider

MAX_SCENARIOS = 200


@write(Role.ADMIN)
def save_namespace(actor: Actor, spec: NamespaceSpec, namespace_id: object = None) -> Namespace:
    """Creates a namespace, or replaces the settings of one."""
    if namespace_id is None:
        namespace = Namespace(project=project_or_default(actor, spec.project_id))
    else:
        namespace = Namespace.objects.find(actor, pk=namespace_id)
        namespace.policy_version += 1
    if spec.project_id not in (None, namespace.project_id):
        raise Invalid("/projectId", "a namespace stays in its project")
    if Namespace.objects.filter(project=namespace.project_id, name=spec.name).exclude(pk=namespace.pk).exists():
        raise Conflict(f"The project has a namespace called {spec.name!r} already.")
    agents = list(Agent.objects.visible_to(actor).filter(name__in=spec.agent_ids))
    if unknown := set(spec.agent_ids) - {agent.name for agent in agents}:
        raise Invalid("/agentIds", f"no such agent: {', '.join(sorted(unknown))}")
    namespace.screener, namespace.screener_model = None, ""
    if spec.screener:
        namespace.screener = Provider.objects.find(actor, name=spec.screener.provider_id)
        namespace.screener_model = spec.screener.model
    namespace.name, namespace.protected = spec.name, spec.protected
    namespace.auto_advance, namespace.auto_approve = spec.auto_advance, sorted(set(spec.auto_approve))
    namespace.save()
    namespace.agents.set(agents)
    action = "namespace.updated" if namespace_id else "namespace.created"
    record(actor, action, namespace, namespace.project_id, **plain(spec))
    return namespace


@write(Role.REVIEWER)
def add_scenario(actor: Actor, namespace: Namespace, spec: ScenarioSpec) -> Scenario:
    if not (plain(spec.expect) or spec.checks):
        raise Invalid("/expect", "a scenario that expects nothing and checks nothing could never fail")
    if not all(isinstance(check, Assertion | ToolCalled) for check in spec.checks):
        raise Invalid("/checks", "a scenario takes assertions and `tool-called`, not rubrics or relevant ids")
    validate_checks(spec.checks)
    if namespace.scenarios.count() >= MAX_SCENARIOS:
        raise Conflict(f"A namespace can have {MAX_SCENARIOS} scenarios.")
    scenario = Scenario.objects.create(namespace=namespace, spec=plain(spec))
    _scenarios_changed(actor, "scenario.added", scenario)
    return scenario


@write(Role.ADMIN)
def remove_scenario(actor: Actor, namespace: Namespace, scenario_id: object) -> None:
    """Only for admins, since it takes a safeguard away."""
    scenario = Scenario.objects.find(actor, namespace=namespace, pk=scenario_id)
    _scenarios_changed(actor, "scenario.removed", scenario)
    scenario.delete()


def _scenarios_changed(actor: Actor, action: str, scenario: Scenario) -> None:
    Namespace.objects.filter(pk=scenario.namespace_id).update(policy_version=F("policy_version") + 1)
    record(actor, action, scenario, scenario.namespace.project_id, namespaceId=scenario.namespace_id)


@write(Role.ADMIN)
def register_key(actor: Actor, spec: SourceKeySpec) -> SourceKey:
    actor.require_tenant_admin()
    read_public_key(spec.public_key)
    key, created = SourceKey.objects.get_or_create(
        identity=spec.identity, key_id=spec.key_id, defaults={"public_key": spec.public_key}
    )
    if not created:
        raise Conflict(f"The key {key} exists already. A new key needs a new `keyId`.")
    record(actor, "source-key.registered", key, **plain(spec))
    return key


@write(Role.ADMIN)
def revoke_key(actor: Actor, key_id: object) -> SourceKey:
    actor.require_tenant_admin()
    key = SourceKey.objects.find(actor, pk=key_id)
    if key.revoked_at is None:
        key.revoked_at = timezone.now()
        key.save(update_fields=["revoked_at"])
        record(actor, "source-key.revoked", key, identity=key.identity, keyId=key.key_id)
    return key
