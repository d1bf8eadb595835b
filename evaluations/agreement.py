"""How often the model judge and people say the same about the same answer."""

from collections.abc import Iterable

from core.shapes import Shape
from evaluations.scoring.inputs import Answer, Trial
from evaluations.scoring.values import fingerprint


class Agreement(Shape):
    answers: int
    agreed: int
    judge_too_lenient: int
    judge_too_strict: int


def judge_agreement(trials: Iterable[Trial]) -> Agreement | None:
    """Over the distinct answers that both judged. People pass an answer when yes outweighs no on each judged item."""
    pairs = []
    for trial in trials:
        recorded = [trial.case.recorded] if trial.case.recorded else []
        graded = [answer for answer in trial.candidate + trial.current + recorded if has_verdict(answer)]
        for output, by_judge in {fingerprint(a.output): all(a.rubrics.values()) for a in graded}.items():
            same = [answer for answer in trial.case.judged_answers + recorded if fingerprint(answer.output) == output]
            if (by_people := _passed_by_people(same)) is not None:
                pairs.append((by_judge, by_people))
    lenient, strict = pairs.count((True, False)), pairs.count((False, True))
    return Agreement(len(pairs), len(pairs) - lenient - strict, lenient, strict) if pairs else None


def has_verdict(answer: Answer) -> bool:
    return bool(answer.rubrics) and None not in answer.rubrics.values()


def _passed_by_people(answers: list[Answer]) -> bool | None:
    lead: dict[str | None, float] = {}
    for item in (item for answer in answers for item in answer.judged if item.total_weight):
        lead[item.pointer] = lead.get(item.pointer, 0) + 2 * item.yes_weight - item.total_weight
    return all(weight > 0 for weight in lead.values()) if lead else None
