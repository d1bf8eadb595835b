"""One case's score: both versions side by side, and what the unknowns could do to the difference."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Literal

from msgspec import Struct

from evaluations.scoring.answers import Outage, ScoredAnswer, score_answer, score_failure
from evaluations.scoring.inputs import Answer, Options, Trial
from evaluations.scoring.marking import Marker
from evaluations.scoring.values import fingerprint

Decision = Literal["kept", "broken", "stillFailing", "fixed"]
# How the unknowns are read: all against the change; judgments for it and outages against; all for it.
Outlook = Literal["worst", "hopeful", "best"]

NOT_REPLAYED = Answer(failure="outage", error="The case was not replayed.")
# Differences smaller than this are rounding.
EPSILON = 1e-9


class Side(Struct):
    """One version's result on a case, averaged over the repetitions."""

    score: float
    yes: float
    total: float
    passes: bool


class Reading(Struct):
    current: Side
    candidate: Side
    difference: float

    @property
    def decision(self) -> Decision:
        if self.current.passes:
            return "kept" if self.candidate.passes else "broken"
        return "fixed" if self.candidate.passes else "stillFailing"


class ScoredCase(Struct):
    trial: Trial
    recorded: ScoredAnswer | None
    current: list[ScoredAnswer]
    candidate: list[ScoredAnswer]
    readings: dict[Outlook, Reading]
    # The unknowns that could move the difference.
    awaiting: set[Hashable]
    has_outage: bool
    # Whether it counts under `decisions`.
    binding: bool


def score_case(trial: Trial, options: Options) -> ScoredCase:
    trial = Trial(trial.case, _filled(trial.current, options), _filled(trial.candidate, options))
    marker = Marker(trial.case, options)
    seen: dict[Hashable, ScoredAnswer] = {}

    def scored(answer: Answer) -> ScoredAnswer:
        if answer.failure:
            return score_failure(answer, recorded)
        if marker.tools:
            return score_answer(answer, marker, options)
        key = (fingerprint(answer.output), *answer.rubrics.items())
        if key not in seen:
            seen[key] = score_answer(answer, marker, options)
        return seen[key]

    recorded = None
    if trial.case.recorded:
        recorded = scored(trial.case.recorded)
    current, candidate = [scored(a) for a in trial.current], [scored(a) for a in trial.candidate]

    leverage = _leverage(current, candidate)
    awaiting = {unknown for unknown in leverage if not isinstance(unknown, Outage)}

    def reading(in_favour: set[Hashable]) -> Reading:
        values = {unknown: float((pull > 0) == (unknown in in_favour)) for unknown, pull in leverage.items()}
        before, after = _side(current, values, marker.must_pass), _side(candidate, values, marker.must_pass)
        return Reading(before, after, round(after.score - before.score, 9))

    worst = reading(set())
    hopeful = reading(awaiting) if awaiting else worst
    has_outage = len(leverage) > len(awaiting)
    best = reading(set(leverage)) if has_outage else hopeful
    held_to_current = options.needs_decisions or options.rule == "cheaper"
    binding = marker.must_pass or (held_to_current and bool(marker.corrections))
    readings: dict[Outlook, Reading] = {"worst": worst, "hopeful": hopeful, "best": best}
    return ScoredCase(trial, recorded, current, candidate, readings, awaiting, has_outage, binding)


def _filled(answers: list[Answer], options: Options) -> list[Answer]:
    return answers + [NOT_REPLAYED] * (options.repetitions - len(answers))


def _leverage(current: list[ScoredAnswer], candidate: list[ScoredAnswer]) -> dict[Hashable, float]:
    """How much a yes for each unknown would raise the difference. One that both gave equally cancels out."""
    pulls: dict[Hashable, float] = defaultdict(float)
    for sign, answers in ((-1, current), (1, candidate)):
        for answer in answers:
            if answer.unknown:
                whole = answer.total + sum(answer.unknown.values())
                for unknown, weight in answer.unknown.items():
                    pulls[unknown] += sign * weight / whole
    return {unknown: pull for unknown, pull in pulls.items() if abs(pull) > EPSILON}


def _side(answers: list[ScoredAnswer], values: dict[Hashable, float], must_pass: bool) -> Side:
    score = yes = total = 0.0
    passes = True
    for answer in answers:
        answer_yes, answer_total, cancelled = answer.yes, answer.total, 0.0
        for unknown, weight in answer.unknown.items():
            if unknown in values:
                answer_yes += values[unknown] * weight
                answer_total += weight
            else:
                cancelled += weight
        score += answer_yes / (answer_total + cancelled)
        yes += answer_yes
        total += answer_total
        # An outage has no marks, and passes when it is read as a yes.
        needs_every_yes = must_pass or not answer.marks
        passes = passes and answer.meets_requirements and (not needs_every_yes or answer_yes >= answer_total)
    count = len(answers)
    return Side(score / count, yes / count, total / count, passes)
