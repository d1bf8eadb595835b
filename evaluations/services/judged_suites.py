"""Test sets made of the runs that people have judged."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from accounts.scopes import Segment
from accounts.services.places import project_or_default
from core.actors import Actor, Role
from core.errors import BadInput, Invalid
from core.shapes import parse, plain
from evaluations.models import JudgeClass, Judgment, Run, SuiteVersion
from evaluations.services.judgments import corrections_in, live_judgments, summed
from evaluations.services.suites import Heading, publish
from evaluations.specs import CaseContent, JudgedRunsSpec, Subject, in_utc
from registry.models import Agent

MAX_JUDGED_CASES = 1000


class Built(NamedTuple):
    version: SuiteVersion
    truncated: bool


def build_from_judgments(actor: Actor, name: str, spec: JudgedRunsSpec) -> Built:
    actor.require(Role.ADMIN)
    if spec.agent_id is None or spec.flow_id is not None:
        raise Invalid("/agentId", "name the agent whose judged runs to use; Pawl has no flows")
    agent, project = Agent.objects.find(actor, name=spec.agent_id), project_or_default(actor, spec.project_id)
    counted = live_judgments()
    if spec.judge_class_ids is not None:
        counted = counted.filter(judge_class__in=[JudgeClass.objects.find(actor, pk=pk) for pk in spec.judge_class_ids])
    runs = Run.objects.filter(agent=agent, project=project)
    run_ids = list(islice(_matching(runs, counted, spec), MAX_JUDGED_CASES + 1))
    if not run_ids:
        raise BadInput(
            f"No judged run of {agent} in the project {project.slug!r} matches. Record and judge some first."
        )
    cases = _cases(agent, run_ids[:MAX_JUDGED_CASES], counted)
    source = {key: value for key, value in plain(spec).items() if key not in ("version", "description")}
    heading = Heading(name, spec.version, project.pk, spec.description, source)
    return Built(publish(actor, heading, cases), truncated=len(run_ids) > MAX_JUDGED_CASES)


def _matching(runs: QuerySet[Run], judgments: QuerySet[Judgment], spec: JudgedRunsSpec) -> Iterator[UUID]:
    """Newest first. Judged replays are left out: their judgments already count on the case they replayed."""
    limits = {
        "agent_version": spec.agent_version,
        "first_judged_at__gte": spec.since and in_utc(spec.since),
        "first_judged_at__lt": spec.until and in_utc(spec.until),
    }
    has_enough = Exists(judgments.filter(run=OuterRef("pk"))[spec.min_judgments - 1 :])
    found = (
        runs.filter(has_enough, replay_of=None, first_judged_at__isnull=False)
        .filter(**{lookup: value for lookup, value in limits.items() if value})
        .order_by("-first_judged_at", "-id")
        .values_list("pk", "segments")
    )
    path = plain(spec.segments)
    return (pk for pk, segments in (found if path else found[: MAX_JUDGED_CASES + 1]) if segments[: len(path)] == path)


def _cases(agent: Agent, run_ids: list[UUID], counted: QuerySet[Judgment]) -> Iterator[tuple[UUID, CaseContent]]:
    by_run: defaultdict[UUID, list[Judgment]] = defaultdict(list)
    for judgment in counted.filter(run__in=run_ids).order_by("created_at", "id"):
        by_run[judgment.run_id].append(judgment)
    for run in Run.objects.filter(pk__in=run_ids).order_by("-first_judged_at", "-id"):
        content = CaseContent(
            input=run.input,
            output=run.output,
            segments=parse(run.segments, list[Segment]),
            subject=Subject(agent.name, run.agent_version),
            items=summed(by_run[run.pk]),
            corrections=corrections_in(by_run[run.pk]),
        )
        yield run.pk, content
