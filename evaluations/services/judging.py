"""The items that wait for a person's judgment."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from core.actors import Actor
from evaluations.agreement import Agreement, has_verdict, judge_agreement
from evaluations.models import Case, EvalRun, Judgment, Run
from evaluations.scoring.checks import Rubric
from evaluations.scoring.items import ANSWER, items_of
from evaluations.scoring.sampling import position
from evaluations.scoring.values import fingerprint
from evaluations.services.judgments import live_judgments
from evaluations.trials import Trials
from registry.models import Agent

RECENT_RUNS = 200
SPOT_CHECKED_CASES = 200


class Waiting(NamedTuple):
    run_id: str
    pointer: str
    key: str = ANSWER
    rank: int | None = None


class Queue(NamedTuple):
    left: list[Waiting]
    total: int


def new_answers(run: EvalRun) -> Queue:
    """Both versions' items that could move the verdict."""
    results = run.results.filter(awaits_judgment=True).values_list("result", flat=True)
    items = [item for result in results for item in result["awaiting"]]
    return _blind(run, (Waiting(item["runId"], item["pointer"], item["key"], item.get("rank")) for item in items))


def model_judged_answers(run: EvalRun) -> Queue:
    """A sample of the answers that the model judge graded, for people to judge too."""
    positions = sorted(
        run.results.values_list("position", flat=True), key=lambda n: position(str(run.answers_id), str(n))
    )
    distinct = {
        (trial.case.id, fingerprint(answer.output)): answer.run_id
        for trial in Trials(run, positions[:SPOT_CHECKED_CASES]).by_position.values()
        for answer in trial.current + trial.candidate
        if has_verdict(answer)
    }
    return _blind(run, (Waiting(run_id, "") for run_id in distinct.values()))


def agreement_so_far(run: EvalRun) -> Agreement | None:
    judged = Run.objects.filter(agent=run.agent, replay_of__isnull=False).values("replay_of")
    cases = Case.objects.filter(suite_version=run.suite_version, key__in=judged)
    return judge_agreement(Trials(run, list(cases.values_list("position", flat=True))).by_position.values())


def rubrics_for(run: EvalRun, replay: Run) -> list[str]:
    cases = Case.objects.filter(suite_version=run.suite_version, key=str(replay.replay_of))
    return [check.rubric for case in cases for check in case.content.checks if isinstance(check, Rubric)]


def recorded_answers(actor: Actor, agent: Agent) -> Queue:
    """The items of the agent's newest recorded runs."""
    runs = Run.objects.visible_to(actor).filter(agent=agent, replay_of=None).order_by("-created_at", "-id")
    outputs: dict[UUID, object] = dict(runs.values_list("pk", "output")[:RECENT_RUNS])
    items = [Waiting(str(pk), i.pointer, i.key, i.rank) for pk, output in outputs.items() for i in items_of(output)]
    return _without(items, live_judgments().filter(run__in=outputs))


def _blind(run: EvalRun, items: Iterable[Waiting]) -> Queue:
    """In an order that follows from the replays' random ids, and so tells nothing about the version."""
    judgments = live_judgments().filter(run__agent=run.agent, run__replay_of__isnull=False)
    if run.comparison.class_weights == "restricted-only":
        judgments = judgments.filter(restricted=True)
    return _without(sorted(items, key=lambda item: position(item.run_id, item.pointer)), judgments)


def _without(items: list[Waiting], judgments: QuerySet[Judgment]) -> Queue:
    judged = {(str(run_id), pointer) for run_id, pointer in judgments.values_list("run_id", "pointer")}
    return Queue([item for item in items if (item.run_id, item.pointer) not in judged], len(items))
