"""Gate policies, and which of them a promotion faces."""

from accounts.scopes import Scope, scope_key
from accounts.services.places import check_scope
from audit.services.trail import record
from core.actors import Actor, Role
from core.errors import Conflict, Invalid
from core.shapes import Description, Identifier, Semver, Shape, plain
from core.writes import write
from promotions.gate.policy import PolicySpec
from promotions.models import GatePolicy, GatePolicyVersion, LivePin
from promotions.services.live import nearest_first
from registry.models import Agent
from registry.versions import is_newer


class PolicyDraft(Shape):
    id: Identifier
    version: Semver
    agent_id: str
    scope: Scope
    spec: PolicySpec
    description: Description | None = None


@write(Role.ADMIN)
def publish_policy(actor: Actor, draft: PolicyDraft) -> GatePolicy:
    actor.require_tenant_admin()
    _check_spec(draft.spec)
    check_scope(actor, draft.scope)
    agent = Agent.objects.find(actor, name=draft.agent_id)
    policy = GatePolicy.objects.related("latest").filter(name=draft.id).first()
    if policy is None:
        if holder := GatePolicy.objects.filter(agent=agent, scope_key=scope_key(draft.scope)).first():
            message = f"{holder} gates this scope. Publish a new version of it instead."
            raise Conflict(message, code="gate-policy-scope-taken", details={"heldBy": holder.name})
        policy = GatePolicy.objects.create(name=draft.id, agent=agent, **GatePolicy.scope_fields(draft.scope))
    elif policy.versions.filter(version=draft.version).exists():
        raise Conflict(f"{draft.id} {draft.version} exists already.", code="gate-policy-already-registered")
    elif (policy.agent_id, policy.scope_key) != (agent.pk, scope_key(draft.scope)):
        raise Conflict("A policy keeps its agent and its scope.", code="gate-policy-scope-changed")
    elif not is_newer(draft.version, than=policy.in_force.version):
        raise Invalid("/version", f"it must be above {policy.in_force.version}, or it would never apply")
    policy.latest = version = GatePolicyVersion.objects.create(
        policy=policy, version=draft.version, spec=plain(draft.spec), description=draft.description or ""
    )
    policy.save(update_fields=["latest"])
    facts = {"policy": policy.reference, "agentId": agent.name, "scope": policy.scope_data, "spec": version.spec}
    record(actor, "gate_policy.published", version, policy.scope_project_id or agent.project_id, **facts)
    return policy


def _check_spec(spec: PolicySpec) -> None:
    if spec.approvals and spec.waives("approval"):
        raise Invalid("/spec/waive", "a policy cannot both ask for an approval and waive it")
    if any(rule.k and rule.name != "weightedPrecisionAtK" for rule in spec.metrics or ()):
        raise Invalid("/spec/metrics", "only weightedPrecisionAtK takes `k`")


def policy_for(agent: Agent, scope: Scope) -> GatePolicy | None:
    return next(iter(nearest_first(GatePolicy.objects.related("latest", "agent").filter(agent=agent), scope)), None)


def follower_policies(agent: Agent, scope: Scope) -> list[GatePolicy]:
    """Policies of narrower scopes that would move with this one, having no nearer pin."""
    key = scope_key(scope)
    policies = GatePolicy.objects.related("latest", "scope_project").filter(agent=agent).order_by("name")
    nearer = {policy: keys[: keys.index(key)] for policy in policies if key in (keys := policy.covering_keys)[1:]}
    pins = LivePin.objects.filter(agent=agent, scope_key__in=set().union(*nearer.values()))
    pinned = set(pins.values_list("scope_key", flat=True))
    return [policy for policy, keys in nearer.items() if pinned.isdisjoint(keys)]
