"""Trying the one best candidate on the hold-out, and writing the proposal when it passes."""

from importlib.metadata import version
from typing import Any

from core.shapes import plain
from evaluations.models import EvalRun
from evaluations.options import ComparisonOptions, Plan
from evaluations.scoring.reasons import as_confidence
from evaluations.scoring.sampling import Sample
from evaluations.scoring.values import as_text
from evaluations.services import comparisons
from proposals.models.passes import ImprovementPass, PassEntrant, PassSplit
from proposals.passes.endings import end_pass
from proposals.passes.judgments import evidence
from proposals.passes.search.holdout import FEWEST_PER_PART, HOLD_OUT_SHARE, SPLIT_SEED, confidence_for
from proposals.passes.state import PassState
from proposals.services import blocks
from proposals.status import block_statuses, status_of

COMPLETED, FAILED = ImprovementPass.Status.COMPLETED, ImprovementPass.Status.FAILED
TURNED_DOWN = frozenset(["rejected", "rolled-back"])
UNPROVEN = frozenset(["draft", "not-better", "evaluation-failed"])


def prove(state: PassState) -> None:
    best, budget = state.best, state.budget
    if best is None:
        return _found_nothing(state)
    if budget.proof_cases < FEWEST_PER_PART:
        return state.end(COMPLETED, "A candidate looked better, but the budget does not pay for a proof. Raise it.")
    corrections = state.search[: state.row.split.corrections]
    with state.saving():
        # Counted under the lock, so that passes running side by side each raise the bar for the next.
        state.row.hold_out_use, state.row.proved_number = _earlier_uses(state) + 1, best.number
        options = ComparisonOptions(
            rule=state.options.rule,
            repetitions=state.options.repetitions,
            sample=Sample("hold-out", SPLIT_SEED, HOLD_OUT_SHARE),
            confidence=confidence_for(state.row.hold_out_use),
            max_cost_usd=budget.left,
        )
        plan = Plan(overrides=state.overrides(best), unscored=[position for position, _ in corrections])
        state.row.proof = state.compare(state.hold_out[: budget.proof_cases] + corrections, options, plan)
    return None


def conclude(state: PassState, proof: EvalRun) -> None:
    from evaluations.engine.caller import CAP_REACHED

    row = state.row
    judgment_ids = evidence(state) if proof.passed else []
    with state.saving():
        state.settle()
        if proof.passed:
            _propose(state, proof, judgment_ids)
        elif proof.error == CAP_REACHED:
            end_pass(state.actor, row, COMPLETED, "The budget ran out during the proof. Raise it.")
        elif proof.error:
            end_pass(state.actor, row, FAILED, f"The proof could not be run. {proof.error}")
        else:
            bar = f"use {row.hold_out_use} of this hold-out, which needs {as_confidence(proof.comparison.confidence)}"
            end_pass(state.actor, row, COMPLETED, f"The best candidate failed its proof ({bar}). {proof.reason}")


def _earlier_uses(state: PassState) -> int:
    """The agent's earlier proofs that shared an input with this hold-out, in any test set or version."""
    marks = set(state.row.split.hold_out_marks)
    earlier = PassSplit.objects.filter(
        improvement_pass__from_version__agent=state.row.from_version.agent_id, improvement_pass__proof__isnull=False
    )
    return sum(not marks.isdisjoint(other) for other in earlier.values_list("hold_out_marks", flat=True).iterator())


def _found_nothing(state: PassState) -> None:
    reference, *candidates = state.rows
    tried = [row for row in candidates if row.cases]
    if state.row.budget_ended_search:
        reason = f"The budget ran out after {len(tried)} candidates, before one beat the current version."
    elif not candidates and state.options.is_prompt:
        reason = "The current template gets every search case right, so there is nothing to learn from."
    elif not candidates:
        reason = "The schema allows no other values for the tunable keys."
    elif all(row.failed for row in candidates) and not tried:
        return state.end(FAILED, f"No candidate could be tried. {candidates[-1].failed}")
    elif not tried:
        causes = dict.fromkeys(cause for row in candidates for cause in row.refused or [row.failed])
        reason = f"Every candidate was refused. {' '.join(list(causes)[:5])}"
    else:
        aim = "cost less and scored no worse than" if state.options.rule == "cheaper" else "beat"
        reason = f"No candidate {aim} the current version ({reference.score:.1%}) on the search cases."
    return state.end(COMPLETED, reason)


def _propose(state: PassState, proof: EvalRun, judgment_ids: list[str]) -> None:
    row, is_prompt = state.row, state.options.is_prompt
    assert row.proved_number is not None
    best = state.rows[row.proved_number]
    content = blocks.NewContent(template=best.content) if is_prompt else blocks.NewContent(values=best.content)
    draft = blocks.BlockDraft(
        agent_id=row.from_version.agent.name,
        from_version=row.from_version.version,
        scope=row.scope,
        tier="prompt-block" if is_prompt else "settings-block",
        change=blocks.NewChange(best.block_id, content),
        hypothesis=_hypothesis(state, best),
        evidence=blocks.NewEvidence(judgment_ids),
    )
    proposal, _ = blocks.propose(state.actor, draft, _drafter(state))
    status = status_of(proposal, block_statuses())
    if status in TURNED_DOWN:
        end_pass(state.actor, row, COMPLETED, f"The best candidate is proposal {proposal.pk}, which was {status}.")
        return
    row.proposal, row.reason = proposal, proof.reason
    if status in UNPROVEN:
        # The published version holds exactly what was proved, so the proof's answers are scored as its own.
        run = comparisons.rescore(state.actor, proof, published_as=blocks.candidate_of(state.actor, proposal))
        row.waiting_for = blocks.attach_run(state.actor, proposal, run)


def _hypothesis(state: PassState, best: PassEntrant) -> str:
    values = ", ".join(f"{key} = {as_text(value)[:100]}" for key, value in best.changed.items())
    aim = "should cost less and score no worse" if state.options.rule == "cheaper" else "should score higher"
    idea = best.hypothesis or f"Setting {values[:1500]} {aim}."
    return (
        f"{idea} It was the best of {len(state.rows) - 1} tried, with {best.score:.1%} on {best.cases:,} search cases."
    )


def _drafter(state: PassState) -> dict[str, Any]:
    if state.options.is_prompt:
        who = {"kind": "prompt-drafter", "version": f"gepa-{version('gepa')}", "model": plain(state.options.model)}
    else:
        who = {"kind": "settings-optimizer", "version": f"optuna-{version('optuna')}"}
    return {**who, "passId": str(state.row.pk)}
