"""Judging runs, and taking a change or an action to its decision."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import UNSET

from pawl_client.cache import Scope
from pawl_client.errors import PawlError
from pawl_client.live import Live
from pawl_client.shapes import Action, Decision, Identified, Proposal, Segments, Shape, segment_path
from pawl_client.steps import Steps, decode, get, given, path, poll, post, send


class Unchanged(PawlError):
    """The proposed content is what already serves the scope."""


class _Pins(Shape, frozen=True):
    prompts: dict[str, str] = {}
    settings: dict[str, str] = {}


class _AgentVersion(Shape, frozen=True):
    project_id: str
    pins: _Pins = _Pins()


def judge(
    run_id: str,
    verdict: Literal["yes", "no"],
    *,
    item: str = "answer",
    reason: str | None = None,
    correction: Any = UNSET,
    judge_class_id: str | None = None,
) -> Steps[str]:
    """Says whether one item of a run was right, and returns the judgment's id."""
    body = given(runId=run_id, item={"key": item}, verdict=verdict, reason=reason, judgeClassId=judge_class_id)
    if correction is not UNSET:
        body["correction"] = correction
    return (yield from post("/v1/judgments", body, Identified)).id


def propose(
    agent_id: str,
    content: str | Mapping[str, Any],
    *,
    hypothesis: str,
    block_id: str | None = None,
    project_id: str | None = None,
    segments: Segments | None = None,
) -> Steps[Proposal]:
    """Proposes a prompt template (text) or a block's settings (a mapping) against what serves the scope now."""
    live = decode((yield from send(Scope.of(agent_id, project_id, segments).call())), Live)
    version = yield from get(path("/v1/agents/{}/versions/{}", agent_id, live.version), _AgentVersion)
    change: dict[str, Any]
    if isinstance(content, str):
        kind, change = "prompt", {"template": content}
        block_id = _choose_block(block_id, version.pins.prompts, kind)
        unchanged = content.rstrip("\n") == live.instructions.rstrip("\n")
    else:
        kind, change = "settings", {"values": dict(content)}
        block_id = _choose_block(block_id, version.pins.settings, kind)
        unchanged = content == live.settings.get(block_id)
    if unchanged:
        raise Unchanged(f"{block_id} already has this content in {agent_id} {live.version}.")
    if segments and not project_id:
        project_id = (yield from _default_project()) or version.project_id
    body = {
        "agentId": agent_id,
        "fromVersion": live.version,
        "scope": given(
            kind="segment" if segments else "project" if project_id else "tenant",
            projectId=project_id,
            path=segment_path(segments),
        ),
        "tier": f"{kind}-block",
        "change": {"blockId": block_id, "content": change},
        "hypothesis": hypothesis,
    }
    return (yield from post("/v1/proposals", body, Proposal))


def _default_project() -> Steps[str | None]:
    """Where a live lookup takes segments to be, unless the token is kept out of it."""
    try:
        return (yield from get("/v1/projects/default", Identified)).id
    except PawlError as error:
        if error.status != 404:
            raise
        return None


def _choose_block(named: str | None, pinned: Mapping[str, str], kind: str) -> str:
    if named:
        return named
    if not pinned:
        raise PawlError(f"The agent pins no {kind} block, so there is none to change.")
    if len(pinned) > 1:
        raise PawlError(f"Name the {kind} block to change: {', '.join(sorted(pinned))}.")
    return next(iter(pinned))


def proposal(proposal_id: str) -> Steps[Proposal]:
    return (yield from get(path("/v1/proposals/{}", proposal_id), Proposal))


def evaluate(
    proposal_id: str,
    suite_id: str,
    *,
    repetitions: int | None = None,
    rule: Literal["better", "cheaper"] | None = None,
    confidence: float | None = None,
    stop_early: bool | None = None,
) -> Steps[Proposal]:
    """Starts the comparison on a test set."""
    body = given(suiteId=suite_id, repetitions=repetitions, rule=rule, confidence=confidence, stopEarly=stop_early)
    return (yield from post(path("/v1/proposals/{}/evaluate", proposal_id), body, Proposal))


def wait_for_verdict(proposal_id: str, *, timeout: float = 3600) -> Steps[Proposal]:
    return (yield from poll(lambda: proposal(proposal_id), lambda now: now.status != "evaluating", timeout, "verdict"))


def request_review(proposal_id: str, *, reason: str | None = None) -> Steps[Proposal]:
    """Takes an evaluated proposal through the gate to a reviewer."""
    return (yield from post(path("/v1/proposals/{}/request", proposal_id), given(reason=reason), Proposal))


def propose_action(
    kind: str,
    payload: Any,
    *,
    reasoning: str,
    app_id: str | None = None,
    task_id: str | None = None,
    expires_in: int | None = None,
) -> Steps[Action]:
    body = given(kind=kind, reasoning=reasoning, app_id=app_id, task_id=task_id, expires_in=expires_in)
    return (yield from post("/api/proposals", {**body, "payload": payload}, Action))


def report_applied(action_id: str) -> Steps[Action]:
    """Says that you have carried out an approved action of a kind that has no executor."""
    return (yield from post(path("/api/proposals/{}/applied", action_id), {}, Action))


def decision(proposal_id: str) -> Steps[Decision]:
    """Where a change, memory or action that asked for a decision stands, with the reviewer's note."""
    return (yield from get(path("/api/proposals/{}/decision", proposal_id), Decision))


def wait_for_decision(proposal_id: str, *, timeout: float = 3600) -> Steps[Decision]:
    return (yield from poll(lambda: decision(proposal_id), lambda now: now.status != "pending", timeout, "decision"))
