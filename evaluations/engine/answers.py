"""Getting both versions' answers to a case, and the model judge's verdicts on them."""

from typing import Any, NamedTuple
from uuid import UUID

from evaluations.engine.calls import AgentCalls, JudgeCalls
from evaluations.engine.dispatch import Script
from evaluations.models import Case, EvalRun, JudgeClass
from evaluations.scoring.checks import Rubric
from evaluations.scoring.inputs import Answer
from evaluations.services.planning import configured, runner_of
from evaluations.trials import BothAnswers, JudgeNote, recorded_answer
from registry.services.configuration import configuration_of


class Answered(NamedTuple):
    """A row of `CaseAnswers`."""

    run: UUID
    case: UUID
    position: int
    answers: BothAnswers
    has_errors: bool


class Answering:
    def __init__(self, run: EvalRun) -> None:
        assert run.candidate is not None and run.current is not None
        self._run, plan = run, run.plan
        runner = runner_of(run.candidate.agent)
        self._candidate = AgentCalls(runner, run.candidate, configured(run.candidate, plan.overrides))
        self._current = None if plan.candidate_only else AgentCalls(runner, run.current, configuration_of(run.current))
        self._judge = None
        if plan.judge_class_id:
            self._judge = JudgeCalls(JudgeClass.objects.related("provider").get(pk=plan.judge_class_id))

    def script(self, case: Case) -> Script[Answered]:
        repetitions = self._run.comparison.repetitions
        before = self._current.for_case(case, repetitions) if self._current else []
        answers = yield [*self._candidate.for_case(case, repetitions), *before]
        both = BothAnswers(candidate=answers[:repetitions], current=answers[repetitions:])
        rubrics = [check.rubric for check in case.content.checks if isinstance(check, Rubric)]
        if self._judge and rubrics:
            yield from _graded(self._judge, case, both, rubrics)
        failed = any(answer.failure for answer in answers) or any(note.passed is None for note in both.notes)
        return Answered(self._run.pk, case.pk, case.position, both, failed)


def _graded(judge: JudgeCalls, case: Case, both: BothAnswers, rubrics: list[str]) -> Script[None]:
    """Equal answers make one call, so the judge's own noise cannot set the versions apart."""
    recorded = recorded_answer(case.content)
    given: list[Answer] = [*both.candidate, *both.current, *([recorded] if recorded else [])]
    asked = [(answer, rubric) for answer in given if not answer.failure for rubric in rubrics]
    if not asked:
        return
    grades = yield [judge.for_answer(case, rubric, answer.output) for answer, rubric in asked]
    for (answer, rubric), grade in zip(asked, grades, strict=True):
        said: dict[str, Any] = grade.output or {"passed": None, "reason": grade.error}
        answer.rubrics[rubric] = said["passed"]
        both.notes.append(JudgeNote(answer.run_id, rubric, said["passed"], said["reason"]))
    both.recorded_rubrics = recorded.rubrics if recorded else {}
