from datetime import datetime

from accounts.api.filters import ScopeFilter, scope_in
from accounts.scopes import Scope, scope_invalid
from accounts.services.places import check_scope
from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.api.filters import text
from core.shapes import Page, Shape, parse
from promotions import models
from promotions.gate.policy import PolicySpec
from promotions.services.policies import PolicyDraft, policy_for, publish_policy
from registry.models import Agent


class GatePolicy(Shape):
    id: str
    version: str
    agent_id: str
    scope: Scope
    spec: PolicySpec
    created_at: datetime
    description: str = ""


class GatePolicyResolution(Shape):
    policy: GatePolicy | None


class PolicyFilter(ScopeFilter):
    agentId = text("agent__name")


def present(policy: models.GatePolicy) -> GatePolicy:
    latest = policy.in_force
    spec = parse(latest.spec, PolicySpec)
    return GatePolicy(
        policy.name, latest.version, policy.agent.name, policy.scope, spec, latest.created_at, latest.description
    )


class GatePolicyViewSet(ApiViewSet):
    @endpoint("GET", "/v1/gate-policies", "gatePolicies.list", filters=PolicyFilter)
    def index(self) -> Page[GatePolicy]:
        return self.page(models.GatePolicy.objects.related("latest", "agent").visible_to(self.actor), present)

    @endpoint("POST", "/v1/gate-policies", "gatePolicies.publish", Role.ADMIN, status=201)
    def publish(self, body: PolicyDraft) -> GatePolicy:
        """A policy for one agent and scope, or its next version."""
        return present(publish_policy(self.actor, body))

    @endpoint("GET", "/v1/gate-policies/{policy_id}", "gatePolicies.get")
    def retrieve(self, policy_id: str) -> GatePolicy:
        return present(models.GatePolicy.objects.related("latest", "agent").find(self.actor, name=policy_id))

    @endpoint("GET", "/v1/agents/{agent_id}/gate-policy", "agents.gatePolicy.resolve", filters=ScopeFilter)
    def resolve(self, agent_id: str) -> GatePolicyResolution:
        """The policy of the scope, or of the nearest scope above it that has one."""
        agent, scope = Agent.objects.find(self.actor, name=agent_id), scope_in(self.request.GET)
        if scope is None:
            raise scope_invalid("Name a scope with `scopeKind`.")
        check_scope(self.actor, scope)
        policy = policy_for(agent, scope)
        return GatePolicyResolution(present(policy) if policy else None)
