"""The life of a prompt or settings proposal up to its review."""

from typing import Annotated, Any, Literal

from django.db.models import F, QuerySet
from msgspec import Meta

from accounts.scopes import Scope
from accounts.services.places import check_scope
from core.actors import Actor, Role
from core.errors import Invalid, InvalidTransition
from core.lookups import referring_to
from core.shapes import JsonObject, Name, Shape, plain
from core.text import digest
from core.writes import write
from evaluations.models import EvalRun, SuiteVersion
from evaluations.options import ComparisonOptions
from evaluations.services import comparisons
from promotions.models import Promotion
from promotions.services.gating import Gate
from promotions.services.live import serving
from proposals.models import BlockChange, Proposal
from proposals.services import outcomes, records, releases
from proposals.status import block_statuses, status_of
from registry.models import Agent, AgentVersion, BlockVersion
from registry.services.agents import check_model_settings, find_version, pinned_blocks, swap_blocks
from registry.services.blocks import check_content, publish_candidate
from registry.specs import Template

MAX_NAMED_JUDGMENTS = 100

REQUESTABLE = frozenset(["evaluated", "not-better", "refused", "superseded", "expired"])
EVALUABLE = REQUESTABLE | {"draft", "evaluation-failed"}
WITHDRAWABLE = EVALUABLE | {"evaluating"}

Tier = Literal["settings-block", "prompt-block"]


class NewContent(Shape):
    values: JsonObject | None = None
    template: Template | None = None


class NewChange(Shape):
    block_id: str
    content: NewContent


class NewEvidence(Shape):
    judgment_ids: list[Name] | None = None


class BlockDraft(Shape):
    agent_id: str
    from_version: str
    scope: Scope
    tier: Tier
    change: NewChange
    hypothesis: Annotated[str, Meta(min_length=1, max_length=2000)]
    evidence: NewEvidence | None = None


@write(Role.MEMBER)
def propose(actor: Actor, draft: BlockDraft, drafter: dict[str, Any] | None = None) -> tuple[Proposal, bool]:
    """The proposal, and whether it is new: the same change from the same version for the same scope is one."""
    agent = Agent.objects.related("project").find(actor, name=draft.agent_id)
    source = find_version(actor, agent, draft.from_version)
    check_scope(actor, draft.scope)
    content = plain(draft.change.content)
    base = _changed_block(source, draft, content)
    records.refuse_secrets({"change": {"content": content}, "hypothesis": draft.hypothesis})
    fingerprint = digest([source.pk, base.pk, draft.scope, content])
    if same := BlockChange.objects.filter(fingerprint=fingerprint).first():
        return same.proposal, False
    proposal = records.create(
        actor,
        family="block",
        kind=draft.tier,
        title=_title(base, content),
        payload={"agentId": agent.name, "fromVersion": source.version, "blockId": base.block.name, "content": content},
        reasoning=draft.hypothesis,
        project=agent.project,
        scope=draft.scope,
        agent=agent,
    )
    BlockChange.objects.create(
        proposal=proposal,
        from_version=source,
        from_block=base,
        fingerprint=fingerprint,
        evidence=_evidence(draft.evidence),
        drafter=drafter or {"kind": "person", "by": actor.ref},
    )
    return proposal, True


def _changed_block(source: AgentVersion, draft: BlockDraft, content: dict[str, Any]) -> BlockVersion:
    kind, base = draft.tier.removesuffix("-block"), pinned_blocks(source).get(draft.change.block_id)
    if base is None or base.block.kind != kind:
        raise Invalid("/change/blockId", f"{source} does not pin a {kind} block called {draft.change.block_id}")
    check_content(kind, {**base.content, **content} if content else {}, "/change/content")
    check_model_settings(source.spec, base.block.name, content)
    if digest({**base.content, **content}) == digest(base.content):
        raise Invalid("/change/content", f"it is the same as {base}")
    return base


def _title(base: BlockVersion, content: dict[str, Any]) -> str:
    if "template" in content:
        return f"Edit the prompt {base.block.name}"
    old, new = base.content["values"], content["values"]
    keys = [key for key in {**new, **old} if digest([key in old, old.get(key)]) != digest([key in new, new.get(key)])]
    return f"Change {', '.join(keys) if len(keys) <= 3 else f'{len(keys)} settings'} in {base.block.name}"


def _evidence(evidence: NewEvidence | None) -> dict[str, Any] | None:
    if evidence is None:
        return None
    ids = list(dict.fromkeys(evidence.judgment_ids or []))
    count = {"judgmentCount": len(ids)} if len(ids) > MAX_NAMED_JUDGMENTS else {}
    return {"judgmentIds": ids[:MAX_NAMED_JUDGMENTS], **count}


@write(Role.MEMBER)
def evaluate(actor: Actor, proposal: Proposal, suite: SuiteVersion, options: ComparisonOptions) -> EvalRun:
    _require(proposal, EVALUABLE, "evaluated")
    candidate = candidate_of(actor, proposal)
    current = serving(candidate.agent, proposal.scope)
    run = comparisons.start_comparison(actor, suite=suite, candidate=candidate, current=current, options=options)
    return attach_run(actor, proposal, run)


@write(Role.MEMBER)
def rescore(actor: Actor, proposal: Proposal) -> EvalRun:
    _require(proposal, REQUESTABLE, "rescored")
    if proposal.eval_run is None:
        raise InvalidTransition("This proposal has no comparison to rescore.")
    return attach_run(actor, proposal, comparisons.rescore(actor, proposal.eval_run))


def attach_run(actor: Actor, proposal: Proposal, run: EvalRun) -> EvalRun:
    """New evidence starts the proposal's way over. The caller holds the tenant's lock."""
    proposal.eval_run, proposal.promotion, proposal.approval = run, None, None
    records.save(actor, proposal, "evaluation_started", evalRunId=run.pk)
    return run


def candidate_of(actor: Actor, proposal: Proposal) -> AgentVersion:
    """The agent version with the change in it, published on first use. It serves nobody until promoted."""
    change = proposal.block_change
    if change.candidate is None:
        block = publish_candidate(actor, change.from_block, proposal.payload["content"], proposal.author)
        change.candidate = swap_blocks(
            actor, change.from_version, [block], author=proposal.author, proposal_id=proposal.pk
        )
        change.candidate_block = block
        change.save(update_fields=["candidate", "candidate_block"])
    return change.candidate


@write(Role.MEMBER)
def request_review(
    actor: Actor, proposal: Proposal, reason: str = "", *, without_evidence: bool = False, expires_in: int | None = None
) -> Promotion:
    """A refusal is recorded and returned, not raised; `releases.gate_failure` makes an error of it."""
    source = proposal.block_change.from_version
    needs_evidence = not without_evidence and Gate.of(source.agent, proposal.scope).needs_comparison()
    _require(proposal, REQUESTABLE if needs_evidence else EVALUABLE, "requested")
    candidate = candidate_of(actor, proposal)
    drafted = proposal.block_change.drafter["kind"] != "person"
    release = releases.Release(
        candidate, proposal.scope, proposal.eval_run, reason, source, without_evidence, expires_in, drafted
    )
    return releases.submit(actor, proposal, release)


@write(Role.MEMBER)
def withdraw(actor: Actor, proposal: Proposal, reason: str) -> None:
    _require(proposal, WITHDRAWABLE, "withdrawn")
    if proposal.eval_run and not proposal.eval_run.is_finished:
        comparisons.cancel(actor, proposal.eval_run)
    outcomes.close(actor, proposal, Proposal.Closed.WITHDRAWN, reason)


def _require(proposal: Proposal, allowed: frozenset[str], done: str) -> None:
    proposal.refresh_from_db()
    if (status := status_of(proposal, block_statuses())) not in allowed:
        raise InvalidTransition(f"A proposal that is {status} cannot be {done}.", details={"status": status})


def earlier_attempts(actor: Actor, proposal: Proposal) -> QuerySet[EvalRun]:
    """Other comparisons of changes to this block on this test set: with enough tries, one gets lucky."""
    run = proposal.eval_run
    if run is None or run.suite_version is None:
        return EvalRun.objects.none()
    tried = BlockChange.objects.filter(from_block__block=proposal.block_change.from_block.block_id).exclude(
        candidate=None
    )
    versions = list(SuiteVersion.objects.filter(suite=run.suite_version.suite_id).values_list("pk", flat=True))
    on_suite = EvalRun.objects.visible_to(actor).filter(kind=EvalRun.JUDGED, suite_version__in=versions)
    return (
        referring_to(on_suite, "candidate", tried, key="candidate")
        # An improvement pass runs its trials under the version that it starts from, on both sides.
        .exclude(candidate=F("current"))
        .exclude(pk=run.pk)
        .order_by("-created_at")
    )
