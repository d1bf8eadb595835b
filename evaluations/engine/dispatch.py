"""Runs many scripts at once. A script yields the calls it needs, gets their answers, and returns its result."""

import time
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import islice
from typing import Generic, TypeVar

import msgspec
from django.utils import timezone

from core.bulk import create_rows
from evaluations.engine.caller import Caller
from evaluations.engine.calls import Call, Request, Unsendable
from evaluations.models import Replay
from evaluations.scoring.inputs import Answer

T = TypeVar("T")
Script = Generator[list[Request], list[Answer], T]

REUSE_FOR = timedelta(days=1)
TURN_SECONDS = 0.5
# Scripts started at a time. Their calls wait at the gates, so that a freed connection is used at once.
BACKLOG = 128


@dataclass
class _Waiting(Generic[T]):
    script: Script[T]
    calls: list[Request]
    answers: dict[str, Answer] = field(default_factory=dict)

    @property
    def is_ready(self) -> bool:
        return all(call.key in self.answers for call in self.calls)


class Dispatch(Generic[T]):
    def __init__(self, caller: Caller, scripts: Iterable[Script[T]]) -> None:
        self._caller, self._scripts = caller, iter(scripts)
        self._waiting: list[_Waiting[T]] = []
        self._results: list[T] = []
        self._has_more = True

    @property
    def is_complete(self) -> bool:
        return not (self._has_more or self._waiting)

    def turns(self) -> Iterator[list[T]]:
        """The results of each turn. It ends when all scripts have, or when a closing caller has drained."""
        caller, renewed = self._caller, time.monotonic()
        while not self.is_complete and (caller.outstanding or not caller.is_closing):
            if self._wants_more(2 * BACKLOG):
                self._start_more()
            # Cutting a turn short delays the very calls that are coming back, so it is kept for a backlog near empty.
            self._deliver(caller.turn(TURN_SECONDS, until=lambda: self._wants_more(BACKLOG // 2)))
            if time.monotonic() - renewed >= TURN_SECONDS:
                caller.renew()
                renewed = time.monotonic()
            results, self._results = self._results, []
            yield results

    def _wants_more(self, below: int) -> bool:
        return self._has_more and not self._caller.is_closing and self._caller.outstanding < below

    def _start_more(self) -> None:
        started = list(islice(self._scripts, BACKLOG))
        self._has_more = len(started) == BACKLOG
        self._advance([_Waiting(script, []) for script in started])

    def _deliver(self, answered: list[tuple[Call, Answer]]) -> None:
        owner = self._caller.owner
        rows = ((a.run_id, call.key, owner, call.case_id, call.version_id, a) for call, a in answered if call.is_stored)
        create_rows(Replay, ("id", "key", "owner", "case", "version", "answer"), rows)
        waiting, self._waiting = self._waiting, []
        self._advance(self._ready_among(waiting, {call.key: answer for call, answer in answered}))

    def _advance(self, ready: list[_Waiting[T]]) -> None:
        """Steps each script until it ends or needs a call whose answer is not stored."""
        while ready:
            asking = []
            for entry in ready:
                try:
                    answers = [entry.answers[call.key] for call in entry.calls]
                    asking.append(_Waiting(entry.script, entry.script.send(answers) if answers else next(entry.script)))
                except StopIteration as ended:
                    self._results.append(ended.value)
            requests = [request for entry in asking for request in entry.calls]
            calls = [call for call in requests if isinstance(call, Call)]
            stored = self._stored([call.key for call in calls if call.is_stored])
            for call in calls:
                if call.key not in stored:
                    self._caller.submit(call)
                elif not stored[call.key].failure:
                    self._caller.note_reused(call)
            unsent = {r.key: Answer(failure="agent", error=r.key) for r in requests if isinstance(r, Unsendable)}
            ready = self._ready_among(asking, stored | unsent)

    def _ready_among(self, entries: list[_Waiting[T]], answers: dict[str, Answer]) -> list[_Waiting[T]]:
        ready: list[_Waiting[T]] = []
        for entry in entries:
            entry.answers.update((call.key, answers[call.key]) for call in entry.calls if call.key in answers)
            (ready if entry.is_ready else self._waiting).append(entry)
        return ready

    def _stored(self, keys: list[str]) -> dict[str, Answer]:
        # By key alone, so that no other index is chosen. A key names its runner or provider, and so its tenant.
        rows = Replay.unscoped.filter(key__in=keys).values_list("key", "owner", "created_at", "answer")
        oldest = timezone.now() - REUSE_FOR
        return {
            key: msgspec.convert(answer, Answer)
            for key, owner, created_at, answer in rows
            if created_at > oldest and (not answer["failure"] or owner == self._caller.owner)
        }
