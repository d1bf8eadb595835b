"""Puts a promotion before its gate."""

from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from accounts.scopes import Scope
from core.shapes import parse
from evaluations.models import EvalRun
from promotions.gate.checks import rule_on
from promotions.gate.facts import Comparison, Request, Ruling
from promotions.gate.policy import PolicySpec
from promotions.models import GatePolicy
from promotions.services.live import serving
from promotions.services.policies import follower_policies, policy_for
from registry.models import Agent, AgentVersion


@dataclass(frozen=True)
class Gate:
    """An agent's gate for one scope, as it stands now."""

    live: AgentVersion
    policy: GatePolicy | None
    followers: list[GatePolicy]

    @classmethod
    def of(cls, agent: Agent, scope: Scope) -> "Gate":
        return cls(serving(agent, scope), policy_for(agent, scope), follower_policies(agent, scope))

    def basis(self) -> dict[str, Any]:
        policies = [policy.reference for policy in (self.policy, *self.followers) if policy]
        return {"live": self.live.version, "policies": policies}

    def needs_comparison(self) -> bool:
        return self.policy is None or any(_spec(policy).reads_comparison() for policy in (self.policy, *self.followers))

    def rule(
        self,
        version: AgentVersion,
        run: EvalRun | None,
        *,
        built_on: AgentVersion | None = None,
        without_evidence: bool = False,
    ) -> Ruling:
        comparison = _comparison(run) if run else None
        request = Request(
            str(version), str(self.live), comparison, str(built_on) if built_on else None, without_evidence
        )
        followers = {policy.name: _spec(policy) for policy in self.followers}
        return rule_on(request, _spec(self.policy) if self.policy else None, followers)


def _spec(policy: GatePolicy) -> PolicySpec:
    return parse(policy.in_force.spec, PolicySpec)


def _comparison(run: EvalRun) -> Comparison:
    # A rescore is as old as its replays.
    age = timezone.now() - ((run.replayed_by or run).completed_at or run.created_at)
    return Comparison(
        status="only a trial" if run.plan.dry_run or run.plan.candidate_only else run.status,
        candidate=str(run.candidate),
        current=str(run.current),
        passed=bool(run.passed),
        reason=run.reason,
        age_hours=age.total_seconds() / 3600,
        summary=run.summary or {},
        cases_removed=run.cases_removed,
    )
