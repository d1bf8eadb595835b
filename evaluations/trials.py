"""Puts stored cases, answers and judgments together as the trials that scoring takes."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from uuid import UUID

import msgspec

from core.bulk import read_rows
from evaluations.models import Case, CaseAnswers, EvalRun, Judgment, Lane, Run
from evaluations.scoring import inputs
from evaluations.scoring.inputs import Answer, JudgedItem, Options, Trial
from evaluations.services.judgments import corrections_in, live_judgments, summed
from evaluations.specs import CaseContent, ItemSummary


class JudgeNote(msgspec.Struct, rename="camel"):
    run_id: str
    rubric: str
    passed: bool | None
    reason: str


class BothAnswers(msgspec.Struct, omit_defaults=True):
    candidate: list[Answer]
    current: list[Answer]
    recorded_rubrics: dict[str, bool | None] = {}
    notes: list[JudgeNote] = []


def recorded_answer(content: CaseContent) -> Answer | None:
    if content.subject is None and content.output is None:
        return None
    return Answer(output=content.output, judged=_judged(content.items))


def scoring_options(run: EvalRun) -> Options:
    asked, plan = run.comparison, run.plan
    shared = {name: getattr(asked, name) for name in Options.__struct_fields__ if hasattr(asked, name)}
    return Options(**shared, needs_decisions=plan.needs_decisions, rubric_weight=plan.rubric_weight)


class JudgedReplays:
    """What people have said about replays of a run's cases, whichever run made those replays."""

    def __init__(self, run: EvalRun, positions: Collection[int] | None = None) -> None:
        cases = Case.objects.filter(suite_version_id=run.suite_version_id).values("key")
        if positions is not None:
            cases = cases.filter(position__in=positions)
        replays = Run.objects.filter(agent=run.agent, replay_of__isnull=False).filter(replay_of__in=cases)
        by_run: defaultdict[UUID, list[Judgment]] = defaultdict(list)
        for judgment in live_judgments().filter(run__in=replays).order_by("created_at", "id"):
            by_run[judgment.run_id].append(judgment)
        self.answers: defaultdict[UUID, list[Answer]] = defaultdict(list)
        self.corrections: defaultdict[UUID, list[inputs.Correction]] = defaultdict(list)
        for run_id, key, output in replays.values_list("pk", "replay_of", "output") if by_run else ():
            if key and run_id in by_run:
                self.answers[key].append(Answer(output=output, judged=_judged(summed(by_run[run_id]))))
                self.corrections[key] += corrections_in(by_run[run_id])


class Trials:
    """A comparison's trials by position, with the content of their cases and the model judge's notes."""

    def __init__(self, run: EvalRun, positions: Collection[int] | None = None) -> None:
        self._run, self._judged = run, JudgedReplays(run, positions)
        self.by_position: dict[int, Trial] = {}
        self.contents: dict[int, CaseContent] = {}
        self.notes: dict[int, list[JudgeNote]] = {}
        rows = CaseAnswers.objects.filter(run_id=run.answers_id)
        if positions is not None:
            rows = rows.filter(position__in=positions)
        stored = rows.order_by("position").values_list("position", "case__key", "case__data", "answers")
        for position, key, data, answers in read_rows(stored, tuple[int, UUID, str, str]):
            content, both = msgspec.json.decode(data, type=CaseContent), msgspec.json.decode(answers, type=BothAnswers)
            self.by_position[position] = Trial(self._case(key, content, both), both.current, both.candidate)
            self.contents[position], self.notes[position] = content, both.notes

    def split(self) -> tuple[list[int], list[int]]:
        """The positions that count, in replay order, and those of corrections that count under `decisions` alone."""
        if not self._run.comparison.stop_early:
            unscored = self.by_position.keys() & self._run.plan.unscored
            return [position for position in self.by_position if position not in unscored], sorted(unscored)
        order = Lane.objects.get(run_id=self._run.answers_id).positions
        stop = self._run.stopped_after or len(order)
        late = {position: trial.case for position in order[stop:] if (trial := self.by_position.get(position))}
        return order[:stop], [position for position, case in late.items() if case.must_pass or case.corrections]

    def at(self, positions: Iterable[int]) -> list[Trial]:
        return [self.by_position[position] for position in positions]

    def _case(self, key: UUID, content: CaseContent, both: BothAnswers) -> inputs.Case:
        if recorded := recorded_answer(content):
            recorded.rubrics = both.recorded_rubrics
        return inputs.Case(
            id=str(key),
            recorded=recorded,
            judged_answers=self._judged.answers.get(key, []),
            expected=content.expected,
            checks=content.checks,
            corrections=content.corrections + self._judged.corrections.get(key, []),
            must_pass=content.must_pass,
            segments=tuple(f"{step.key}:{step.value}" for step in content.segments),
        )


def trials_of(run: EvalRun) -> list[Trial]:
    """The cases that have been replayed so far, in the test set's order."""
    return list(Trials(run).by_position.values())


def _judged(items: list[ItemSummary]) -> list[JudgedItem]:
    return [JudgedItem(i.key, i.yes_weight, i.total_weight, i.pointer, i.rank, i.restricted) for i in items]
