"""Requesting that an agent version go live, for a block proposal or on its own."""

from dataclasses import dataclass

from django.utils import timezone

from accounts.scopes import Scope
from accounts.services.places import check_scope, require_reach
from core.actors import Actor, Role
from core.errors import BadInput, GateFailed
from core.shapes import plain
from core.writes import write
from evaluations.models import EvalRun
from promotions.gate.facts import Ruling
from promotions.models import Promotion
from promotions.services.gating import Gate
from promotions.services.live import history_row
from proposals.models import Proposal
from proposals.services import outcomes, records, review
from registry.models import AgentVersion


@dataclass(frozen=True)
class Release:
    version: AgentVersion
    scope: Scope
    run: EvalRun | None
    reason: str = ""
    built_on: AgentVersion | None = None
    without_evidence: bool = False
    expires_in: int | None = None
    needs_person: bool = False
    """For what Pawl drafted: a schedule and a waiver together would otherwise be a loop with nobody in it."""

    def ruling(self, gate: Gate) -> Ruling:
        return gate.rule(self.version, self.run, built_on=self.built_on, without_evidence=self.without_evidence)


def direct_release(
    actor: Actor, version: AgentVersion, scope: Scope, run: EvalRun | None, reason: str, expires_in: int | None = None
) -> Release:
    """An admin who gives a reason and no comparison, where the gate wants one, asks without evidence."""
    check_scope(actor, scope)
    unproven = run is None and Gate.of(version.agent, scope).needs_comparison()
    by_reason = unproven and actor.has(Role.ADMIN) and bool(reason.strip())
    return Release(version, scope, run, reason, without_evidence=by_reason, expires_in=expires_in)


@write(Role.MEMBER)
def promote_version(actor: Actor, release: Release) -> Promotion:
    """A whole version goes through the same pipeline as any change, as a proposal of its own."""
    version = release.version
    proposal = records.create(
        actor,
        family="version",
        kind="agent-version",
        title=f"Make {version} live",
        payload={"agentId": version.agent.name, "version": version.version},
        reasoning=release.reason,
        project=version.agent.project,
        scope=release.scope,
        agent=version.agent,
        eval_run=release.run,
    )
    return submit(actor, proposal, release)


def submit(actor: Actor, proposal: Proposal, release: Release) -> Promotion:
    """Records the gate's ruling, then refuses, asks for review or promotes. The caller holds the tenant's lock."""
    if release.without_evidence:
        actor.require(Role.ADMIN)
        if not release.reason.strip():
            raise BadInput("A request without evidence needs a `reason`.")
    if release.run:
        release.run.refresh_from_db(fields=["cases_removed"])
    gate = Gate.of(release.version.agent, release.scope)
    ruling = release.ruling(gate)
    promotion = proposal.promotion = history_row(
        actor,
        release.version.agent,
        release.scope,
        "promote",
        release.version,
        release.reason,
        eval_run=release.run,
        without_evidence=release.without_evidence,
        policy=gate.policy and gate.policy.reference,
        checks=plain(ruling.checks),
    )
    if not ruling.passed:
        promotion.outcome, promotion.resolved_at, proposal.approval = Promotion.Outcome.REFUSED, timezone.now(), None
        promotion.save(update_fields=["outcome", "resolved_at"])
        failed = [check.name for check in ruling.checks if not check.passed]
        records.save(actor, proposal, "refused", promotionId=promotion.pk, failed=failed)
    elif ruling.approver or release.needs_person:
        review.ask(
            actor,
            proposal,
            ruling.approver or Role.REVIEWER,
            expires_in=release.expires_in,
            co_authors=_authors(release.version, gate.live),
            withoutEvidence=release.without_evidence or None,
        )
    else:
        require_reach(actor, release.scope)
        review.pass_without_review(actor, proposal, "The gate policy waives the approval.")
        outcomes.apply(actor, proposal)
    return promotion


def gate_failure(promotion: Promotion) -> GateFailed | None:
    if promotion.outcome != Promotion.Outcome.REFUSED:
        return None
    causes = " ".join(check["message"] for check in promotion.checks if not check["passed"])
    details = {"promotionId": str(promotion.pk), "policy": promotion.policy, "checks": promotion.checks}
    return GateFailed(f"The gate refused it. {causes}", details=details)


def _authors(version: AgentVersion, live: AgentVersion) -> set[str]:
    """Whoever wrote something that this promotion would change."""
    new_blocks = version.blocks.exclude(pk__in=live.blocks.values("pk"))
    return {version.author, *new_blocks.values_list("author", flat=True)}
