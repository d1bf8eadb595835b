"""One answer's score."""

from collections.abc import Hashable

from msgspec import Struct

from evaluations.scoring.inputs import Answer, Options
from evaluations.scoring.marking import Mark, Marker
from evaluations.scoring.results import FreshSums, OutputScore, Sums

# The weight of a judgment that nobody has given yet.
UNKNOWN_WEIGHT = 1.0


class ScoredAnswer(Struct):
    marks: list[Mark]
    # As reported: a failed replay and a judge's error stay in the total, as a no.
    score: OutputScore
    # On the objective: the weights that are known, and the weight of each thing that is not.
    yes: float
    total: float
    unknown: dict[Hashable, float]
    meets_requirements: bool


class Outage:
    """The identity of an answer that never arrived, which equals no other."""


def score_answer(answer: Answer, marker: Marker, options: Options) -> ScoredAnswer:
    marks = marker.marks(answer)
    top = [mark for mark in marks if (mark.item.rank or 0) < options.k]
    fresh = [mark.fresh for mark in marks if mark.fresh.total_weight]
    whole = _reported(marks)
    score = OutputScore(
        whole.yes_weight, whole.total_weight, len(marks), sum(mark.total > 0 for mark in marks), _reported(top)
    )
    if fresh:
        score.fresh = FreshSums(sum(w.yes_weight for w in fresh), sum(w.total_weight for w in fresh), len(fresh))
    counted = top if options.objective == "weightedPrecisionAtK" else marks
    return ScoredAnswer(
        marks,
        score,
        yes=sum(mark.yes for mark in counted),
        total=sum(mark.total for mark in counted),
        unknown={mark.identity: UNKNOWN_WEIGHT for mark in counted if not mark.total},
        meets_requirements=bool(marker.corrections or marker.must_pass) and marker.meets_requirements(answer),
    )


def score_failure(answer: Answer, recorded: ScoredAnswer | None) -> ScoredAnswer:
    """A failure weighs what the recorded answer did, so failing a heavy case is no cheaper than getting it wrong."""
    weight = (recorded.total if recorded else 0.0) or UNKNOWN_WEIGHT
    score = OutputScore(0.0, weight, 1, 0, Sums(0.0, weight))
    if answer.failure == "agent":
        return ScoredAnswer([], score, 0.0, weight, {}, meets_requirements=False)
    return ScoredAnswer([], score, 0.0, 0.0, {Outage(): weight}, meets_requirements=True)


def _reported(marks: list[Mark]) -> Sums:
    yes = total = 0.0
    for mark in marks:
        yes += mark.yes
        total += UNKNOWN_WEIGHT if mark.judge_error else mark.total
    return Sums(yes, total)
