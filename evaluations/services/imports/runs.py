"""Backfilling runs and their judgments."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any

import msgspec
from django.utils import timezone

from accounts.services.places import project_or_default
from audit.services.trail import record
from core.actors import Actor, Role
from core.bulk import save_new
from core.errors import BadInput, NotFound
from core.text import digest
from evaluations.importing.runs import read_runs
from evaluations.importing.source import Record, Source
from evaluations.models import Judgment, Run
from evaluations.scoring.items import ANSWER
from evaluations.services.imports.attempt import checked, counted
from evaluations.services.imports.pieces import save_in_pieces
from evaluations.services.judge_classes import usable_class
from evaluations.services.judgments import build_judgment, live_judgments
from evaluations.services.runs import build_run
from evaluations.specs import JudgmentSpec, Moment, RunSpec
from evaluations.tally import tally
from registry.models import AgentVersion
from registry.services.agents import find_version

PIECE = 1000


class ImportedRun(RunSpec, kw_only=True):
    place: str
    id: str | None = None
    key: str = ""
    created_at: Moment | None = None
    judgments: Annotated[list[JudgmentSpec], msgspec.Meta(max_length=1000)] = []


def import_runs(actor: Actor, source: Source, default_version: AgentVersion) -> str:
    """A run that is there already is kept, and gains the judgments that are new or have changed."""
    actor.require(Role.MEMBER)
    agent = default_version.agent
    runs, save = _read(source, agent.name), Backfill(actor, default_version).save
    counts = save_in_pieces(actor, runs, ImportedRun, save, size=PIECE, dry_run=source.dry_run)
    if counts["known"]:
        source.note("The run was there already", counts["known"])
    return f"Added {counted(counts['runs'], 'run')} and {counted(counts['judgments'], 'judgment')} to {agent.name}."


def _read(source: Source, agent_id: str) -> Iterator[tuple[str, ImportedRun]]:
    """Rows with one id are one run. Without ids, equal rows are separate runs, told apart by their order."""
    with tally() as times_seen:
        for origin, fields in read_runs(source):
            judgments = [{"runId": "", "item": {"key": ANSWER}} | judgment for judgment in fields.pop("judgments")]
            added = {"agentId": agent_id, "place": origin.place, "judgments": judgments}
            with origin.blamed():
                run = checked(source, fields | added, ImportedRun)
            identity = digest(fields if run.id is None else run.id)
            repeat = times_seen(identity)
            run.key, row = (digest([identity, repeat]), 0) if run.id is None else (identity, repeat)
            for number, judgment in enumerate(run.judgments, 1):
                judgment.participant_id = judgment.participant_id or f"import-{row}-{number}"
            yield run.key, run


class Backfill:
    def __init__(self, actor: Actor, default_version: AgentVersion) -> None:
        self.actor, self.default_version, self.agent = actor, default_version, default_version.agent
        self.project = project_or_default(actor, self.agent.project_id)
        self.version = cache(self._version)
        self.judge_class = cache(lambda pk: usable_class(actor, pk) if pk else None)

    def save(self, batch: list[ImportedRun], rehearsing: bool) -> Counter[str]:
        stored = Run.objects.filter(agent=self.agent, import_key__in=[spec.key for spec in batch])
        runs = {run.import_key: run for run in stored}
        new_runs, given = [], []
        for spec in batch:
            with Record(spec.place, {}).blamed():
                if (run := runs.get(spec.key)) is None:
                    run = runs[spec.key] = self._new_run(spec)
                    new_runs.append(run)
                elif (run.input, run.output) != (spec.input, spec.output) or not self.actor.can_read(run.project_id):
                    raise BadInput("this id belongs to a run with another input or output.")
                given += [
                    build_judgment(self.actor, run, judgment, self.judge_class(judgment.judge_class_id))
                    for judgment in spec.judgments
                ]
        new, replaced = self._changes([judgment for judgment in given if not judgment.run._state.adding])
        new += {_judge_and_item(judgment): judgment for judgment in given if judgment.run._state.adding}.values()
        added = {"runs": len(new_runs), "judgments": len(new)}
        if (new_runs or new) and not rehearsing:
            self._write(new_runs, new, replaced)
            record(self.actor, "runs.imported", self.agent, self.agent.project_id, agentId=self.agent.name, **added)
        return Counter(added | {"known": len(batch) - len(new_runs)})

    def _write(self, new_runs: list[Run], given: list[Judgment], replaced: list[Judgment]) -> None:
        first_judged = {judgment.run for judgment in given if judgment.run.first_judged_at is None}
        for run in first_judged:
            run.first_judged_at = run.created_at
        Run.objects.bulk_update([run for run in first_judged if not run._state.adding], ["first_judged_at"])
        save_new(Run, new_runs)
        Judgment.objects.bulk_update(replaced, ["unregistered_at", "superseded_by"])
        save_new(Judgment, given)

    def _new_run(self, spec: ImportedRun) -> Run:
        run = build_run(self.project, self.version(spec.agent_version), spec)
        run.import_key, run.created_at = spec.key, spec.created_at or run.created_at
        return run

    def _version(self, number: str | None) -> AgentVersion:
        try:
            return find_version(self.actor, self.agent, number) if number else self.default_version
        except NotFound:
            raise BadInput(f"{self.agent.name} has no version {number}. Publish it first.") from None

    def _changes(self, given: list[Judgment]) -> tuple[list[Judgment], list[Judgment]]:
        """Of judgments on runs that are stored: those that say something new, and the stored ones they replace."""
        earlier = defaultdict(list)
        for judgment in live_judgments().filter(run__in={judgment.run_id for judgment in given}):
            earlier[_judge_and_item(judgment)].append(judgment)
        last_words = {_judge_and_item(judgment): judgment for judgment in given}
        new = {key: last for key, last in last_words.items() if _finding(last) not in map(_finding, earlier[key])}
        replaced = []
        for key, judgment in new.items():
            for old in (old for old in earlier[key] if old.asserted_by == self.actor.ref):
                old.unregistered_at, old.superseded_by = timezone.now(), judgment.pk
                replaced.append(old)
        return list(new.values()), replaced


def _judge_and_item(judgment: Judgment) -> tuple[Any, ...]:
    return judgment.run_id, judgment.item_key, judgment.participant_id


def _finding(judgment: Judgment) -> tuple[Any, ...]:
    return judgment.verdict, judgment.reason, judgment.correction, judgment.judge_class_id
