"""One piece of one lane of a comparison."""

import math
import time
from collections.abc import Iterator

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Coalesce

from core.bulk import create_rows
from core.jobs import Again
from evaluations.engine.answers import Answered, Answering
from evaluations.engine.caller import Caller
from evaluations.engine.conclusion import conclude
from evaluations.engine.dispatch import BACKLOG, Dispatch
from evaluations.engine.schedule import Schedule
from evaluations.engine.yielding import Yielding
from evaluations.models import Case, CaseAnswers, EvalRun, Lane, Lease
from evaluations.options import DEFAULT_CAP_USD
from evaluations.services.endings import fail_run

# How long the calls in flight are waited for once the run has ended. They are paid for, and serve a later run.
GRACE_SECONDS = 10


def replay_piece(run: EvalRun, lane: Lane) -> Again | None:
    if not run.is_finished and not lane.finished and not _Piece(run, lane).replay():
        return Again()
    if run.is_finished:
        Lease.objects.filter(holder=str(lane)).delete()
    elif not run.lanes.filter(finished=False).exists():
        conclude(run)
    return None


class _Piece:
    def __init__(self, run: EvalRun, lane: Lane) -> None:
        self._run, self._lane, self._yielding = run, lane, Yielding(str(lane))
        self._row = EvalRun.objects.filter(pk=run.pk)
        self._going = self._row.filter(status__in=EvalRun.UNFINISHED, resumes=run.resumes)
        self._caller = Caller(owner=f"{run.pk}:{run.resumes}", holder=str(lane), width=lane.width)
        self._cap_usd = run.comparison.max_cost_usd or DEFAULT_CAP_USD
        self._hang_up_at = math.inf

    def replay(self) -> bool:
        """True when the lane has no case left."""
        if self._yielding.before_starting():
            return False
        self._going.filter(status=EvalRun.Status.PENDING).update(status=EvalRun.Status.RUNNING)
        answering, schedule = Answering(self._run), Schedule(self._run, self._lane)
        with self._caller as caller:
            caller.budget_usd = self._cap_usd - (self._run.spent_usd or 0)
            while positions := schedule.due():
                dispatch = Dispatch(caller, map(answering.script, self._cases(positions)))
                for answered in dispatch.turns():
                    self._save(answered)
                    self._decide_whether_to_go_on()
                    if time.monotonic() >= self._hang_up_at:
                        return False
                if not dispatch.is_complete or caller.halted_by:
                    return False
        return bool(Lane.objects.filter(pk=self._lane.pk, run__resumes=self._run.resumes).update(finished=True))

    def _cases(self, positions: list[int]) -> Iterator[Case]:
        cases = Case.objects.filter(suite_version_id=self._run.suite_version_id)
        for start in range(0, len(positions), BACKLOG):
            chunk = positions[start : start + BACKLOG]
            found = {case.position: case for case in cases.filter(position__in=chunk)}
            yield from (found[position] for position in chunk)

    def _save(self, answered: list[Answered]) -> None:
        calls, spent_usd = self._caller.take_bill()
        if not (answered or calls):
            return
        spend = {} if spent_usd is None else {"spent_usd": Coalesce("spent_usd", Value(0.0)) + spent_usd}
        with transaction.atomic():
            # The update also locks the run, so that a worker whose lease has lapsed cannot count a case again.
            self._row.update(calls=F("calls") + calls, **spend)
            if self._going.exists():
                saved = CaseAnswers.objects.filter(run=self._run, position__in=[row.position for row in answered])
                known = set(saved.values_list("position", flat=True))
                new = [row for row in answered if row.position not in known]
                create_rows(CaseAnswers, Answered._fields, new)
                self._row.update(done=F("done") + len(new))

    def _decide_whether_to_go_on(self) -> None:
        caller, going = self._caller, self._going.values("spent_usd").first()
        if going is None:
            self._hang_up_at = min(self._hang_up_at, time.monotonic() + GRACE_SECONDS)
            caller.close()
        elif caller.halted_by:
            fail_run(self._run, caller.halted_by)
        elif self._yielding.now(is_short_of_slots=caller.is_short_of_slots):
            caller.close()
        else:
            caller.budget_usd = self._cap_usd - (going["spent_usd"] or 0)
