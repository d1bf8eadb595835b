from datetime import datetime
from typing import Literal
from uuid import UUID

from accounts.api.filters import ScopeFilter
from accounts.scopes import Scope
from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.errors import GateFailed
from core.models import TenantQuerySet
from core.shapes import Page, Reason, Shape, parse
from evaluations.models import EvalRun
from promotions import models
from promotions.gate.facts import GateCheck
from promotions.services import rollback
from promotions.services.gating import Gate
from proposals.services import releases
from proposals.services.review import ExpiresIn
from registry.models import Agent
from registry.services.agents import find_version


class Unpin(Shape):
    scope: Scope
    reason: Reason | None = None


class Rollback(Unpin):
    to_version: str | None = None


class Promote(Unpin, kw_only=True):
    version: str
    eval_run_id: str | None = None
    expires_in: ExpiresIn | None = None


class Principal(Shape):
    kind: str
    id: str


class PolicyRef(Shape):
    id: str
    version: str


class Promotion(Shape):
    id: UUID
    agent_id: str
    scope: Scope
    action: str
    from_version: str | None
    to_version: str | None
    requested_by: Principal
    created_at: datetime
    policy: PolicyRef | None
    reason: str = ""
    eval_run_id: UUID | None = None
    status: str | None = None
    checks: list[GateCheck] = []
    approval_id: UUID | None = None
    resolved_at: datetime | None = None
    without_evidence: bool = False


class NeededApproval(Shape):
    role: str
    count: int
    separate_approver: bool


class PromotionCheck(Shape):
    outcome: Literal["would-promote", "needs-approval", "gate-failed"]
    policy: PolicyRef | None
    checks: list[GateCheck]
    approval: NeededApproval | None = None


def present(row: models.Promotion) -> Promotion:
    return Promotion(
        id=row.pk,
        agent_id=row.agent.name,
        scope=row.scope,
        action=row.action,
        from_version=row.from_version.version if row.from_version else None,
        to_version=row.to_version.version if row.to_version else None,
        requested_by=Principal(*row.requested_by.split(":", 1)),
        created_at=row.created_at,
        policy=PolicyRef(**row.policy) if row.policy else None,
        reason=row.reason,
        eval_run_id=row.eval_run_id,
        status=row.status if row.action == "promote" else None,
        checks=parse(row.checks, list[GateCheck]),
        approval_id=row.approval_id,
        resolved_at=row.approval.expires_at if row.approval and row.status == "expired" else row.resolved_at,
        without_evidence=row.without_evidence,
    )


class PromotionViewSet(ApiViewSet):
    def _agent(self, name: str) -> Agent:
        return Agent.objects.find(self.actor, name=name)

    def _history(self, name: str) -> TenantQuerySet[models.Promotion]:
        rows = models.Promotion.objects.related("agent", "from_version", "to_version", "approval")
        return rows.visible_to(self.actor).filter(agent=self._agent(name))

    def _release(self, name: str, body: Promote) -> releases.Release:
        version = find_version(self.actor, self._agent(name), body.version)
        run = None if body.eval_run_id is None else EvalRun.objects.find(self.actor, pk=body.eval_run_id, kind="judged")
        return releases.direct_release(self.actor, version, body.scope, run, body.reason or "", body.expires_in)

    @endpoint("GET", "/v1/agents/{agent_id}/promotions", "agents.promotions.list", filters=ScopeFilter)
    def index(self, agent_id: str) -> Page[Promotion]:
        """The history of promotions, rollbacks and unpins."""
        return self.page(self._history(agent_id), present)

    @endpoint(
        "POST",
        "/v1/agents/{agent_id}/promotions",
        "agents.promotions.create",
        Role.MEMBER,
        status=(201, 202),
        answer=Promotion,
    )
    def create(self, agent_id: str, body: Promote) -> Promotion | GateFailed:
        """202 while it waits for its approval, 201 when the policy waives that, 422 `gate-failed` when refused.

        An admin who gives a `reason` and no `evalRunId` asks without evidence, which always needs the approval.
        """
        row = releases.promote_version(self.actor, self._release(agent_id, body))
        self.status = 202 if row.approval_id else 201
        return releases.gate_failure(row) or present(row)

    @endpoint("POST", "/v1/agents/{agent_id}/promotions/check", "agents.promotions.check")
    def check(self, agent_id: str, body: Promote) -> PromotionCheck:
        """What the gate would say. Nothing is recorded."""
        release = self._release(agent_id, body)
        gate = Gate.of(release.version.agent, release.scope)
        ruling = release.ruling(gate)
        answer = PromotionCheck(
            "gate-failed", PolicyRef(**gate.policy.reference) if gate.policy else None, ruling.checks
        )
        if ruling.passed and ruling.approver:
            answer.outcome, answer.approval = "needs-approval", NeededApproval(ruling.approver.on_wire, 1, True)
        elif ruling.passed:
            answer.outcome = "would-promote"
        return answer

    @endpoint("GET", "/v1/agents/{agent_id}/promotions/{promotion_id}", "agents.promotions.get")
    def retrieve(self, agent_id: str, promotion_id: str) -> Promotion:
        return present(self._history(agent_id).find(self.actor, pk=promotion_id))

    @endpoint("POST", "/v1/agents/{agent_id}/live/rollback", "agents.live.rollback", Role.REVIEWER)
    def roll_back(self, agent_id: str, body: Rollback) -> Promotion:
        """Takes the scope back one promotion, or to `toVersion` if that was live there."""
        agent = self._agent(agent_id)
        to = None if body.to_version is None else find_version(self.actor, agent, body.to_version)
        return present(rollback.roll_back(self.actor, agent, body.scope, to, body.reason or ""))

    @endpoint("POST", "/v1/agents/{agent_id}/live/unpin", "agents.live.unpin", Role.REVIEWER)
    def unpin(self, agent_id: str, body: Unpin) -> Promotion:
        """Lets the scope follow the one above it. The tenant's pin cannot be removed."""
        return present(rollback.unpin(self.actor, self._agent(agent_id), body.scope, body.reason or ""))
