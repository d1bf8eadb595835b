"""A scored case as the API reports it."""

from collections.abc import Hashable
from statistics import fmean
from typing import Literal

from evaluations.scoring.answers import ScoredAnswer
from evaluations.scoring.cases import ScoredCase
from evaluations.scoring.results import (
    AwaitingItem,
    CasePair,
    CaseResult,
    Changes,
    DroppedItem,
    KeptItem,
    NewItem,
    OutputScore,
    Sums,
)


def outcome(case: ScoredCase) -> Literal["fixed", "broken", "same", "unknown"]:
    """Fixed or broken only when no unknown could make it otherwise."""
    if case.readings["worst"].difference > 0:
        return "fixed"
    if case.readings["best"].difference < 0:
        return "broken"
    return "unknown" if case.awaiting or case.has_outage else "same"


def case_result(case: ScoredCase) -> CaseResult:
    replays, worst = case.trial.candidate, case.readings["worst"]
    ran = [scored for replay, scored in zip(replays, case.candidate, strict=True) if not replay.failure]
    return CaseResult(
        case_id=case.trial.case.id,
        run_ids=[replay.run_id for replay in replays if replay.run_id and not replay.failure],
        baseline=case.recorded.score if case.recorded else _averaged([answer.score for answer in case.current]),
        candidate=[answer.score for answer in ran],
        diverged=False,
        refused_writes=0,
        no_context=False,
        approval_skipped=False,
        paired=CasePair(worst.current.score, worst.candidate.score, outcome(case)),
        changes=_changes(case.recorded or case.current[0], ran[0]) if ran else None,
        error=next((replay.error or "The replay failed." for replay in replays if replay.failure), None),
        awaiting=_awaiting(case) if case.awaiting else [],
        decision=worst.decision if case.binding else None,
    )


def _averaged(scores: list[OutputScore]) -> OutputScore:
    first = scores[0]
    if all(score is first for score in scores):
        return first
    top_k = Sums(fmean(s.top_k.yes_weight for s in scores), fmean(s.top_k.total_weight for s in scores))
    yes, total = fmean(s.yes_weight for s in scores), fmean(s.total_weight for s in scores)
    return OutputScore(yes, total, first.items, first.judged_items, top_k)


def _changes(before: ScoredAnswer, after: ScoredAnswer) -> Changes:
    earlier = {mark.identity: mark.item for mark in before.marks}
    changes = Changes([], [], [])
    for mark in after.marks:
        item, fresh = mark.item, mark.fresh
        if was := earlier.pop(mark.identity, None):
            changes.kept.append(KeptItem(was.key, was.rank, item.rank))
        else:
            judged = Sums(fresh.yes_weight, fresh.total_weight) if fresh.total_weight else None
            changes.new.append(NewItem(item.key, item.pointer, item.rank, judged))
    changes.dropped = [DroppedItem(item.key, item.rank) for item in earlier.values()]
    return changes


def _awaiting(case: ScoredCase) -> list[AwaitingItem]:
    found: dict[Hashable, AwaitingItem] = {}
    for replay, scored in zip(case.trial.candidate + case.trial.current, case.candidate + case.current, strict=True):
        for mark in scored.marks:
            if mark.identity in case.awaiting:
                item = mark.item
                found.setdefault(mark.identity, AwaitingItem(replay.run_id, item.key, item.pointer, item.rank))
    return list(found.values())
