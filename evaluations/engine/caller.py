"""Makes calls on an event loop that runs only when asked, so that the database is used between its turns."""

import asyncio
import math
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from typing import Self
from uuid import UUID, uuid4

from django.conf import settings

from core.outbound import Outbound
from evaluations.engine.calls import Call
from evaluations.engine.slots import Resource, Slots
from evaluations.runners.outcomes import CallError, Halt, Outage
from evaluations.scoring.inputs import Answer

CAP_REACHED = "The spending cap was reached. Resume the run with a higher maxCostUsd."


class Caller:
    def __init__(self, *, owner: str, holder: str, width: int) -> None:
        self.owner, self._holder, self._width = owner, holder, width
        self.budget_usd = math.inf
        self.halted_by = ""
        self.is_closing = False
        self._calls = 0
        self._spent_usd: float | None = None
        self._slots: dict[UUID, Slots] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._sent: set[str] = set()
        self._answered: list[tuple[Call, Answer]] = []
        self._faults: list[BaseException] = []
        self._loop, self._progress = asyncio.Runner(), asyncio.Event()
        self._http = Outbound(settings.PAWL_OUTBOUND_ALLOW)

    def __enter__(self) -> Self:
        self._loop.run(self._http.__aenter__())
        return self

    def __exit__(self, *_: object) -> None:
        with self._loop:
            self._loop.run(self._shut_down())
        # One that never had its turn stays in the queue for its next piece.
        keep_place = self.is_closing and not all(slots.was_granted for slots in self._slots.values())
        for slots in self._slots.values():
            slots.release(keep_place=keep_place)

    @property
    def outstanding(self) -> int:
        return len(self._tasks)

    @property
    def is_short_of_slots(self) -> bool:
        return any(slots.is_short for slots in self._slots.values())

    def submit(self, call: Call) -> None:
        if call.key not in self._tasks and not self.is_closing:
            slots = [self._slots_of(resource) for resource in call.resources]
            task = self._tasks[call.key] = self._loop.get_loop().create_task(self._make(call, slots))
            task.add_done_callback(lambda _: self._forget(call.key))

    def note_reused(self, call: Call) -> None:
        """A stored answer shows as well as a new one that the service can work."""
        self._slots_of(call.resources[0]).breaker.answered = True

    def close(self) -> None:
        """Lets the calls in flight finish, and drops those that wait."""
        self.is_closing = True
        for key, task in self._tasks.items():
            if key not in self._sent:
                task.cancel()

    def renew(self) -> None:
        for slots in self._slots.values():
            slots.renew(0 if self.is_closing else self._width)

    def turn(self, seconds: float, until: Callable[[], bool]) -> list[tuple[Call, Answer]]:
        """Runs the loop for a while, and returns the calls that ended."""
        self._loop.run(self._wait(seconds, until))
        if self._faults:
            raise self._faults[0]
        answered, self._answered = self._answered, []
        return answered

    def take_bill(self) -> tuple[int, float | None]:
        """The calls made and their known cost since it was last asked."""
        bill = self._calls, self._spent_usd
        self._calls, self._spent_usd = 0, None
        return bill

    def _slots_of(self, resource: Resource) -> Slots:
        if resource.pk not in self._slots:
            self._slots[resource.pk] = Slots(resource, owner=self.owner, holder=self._holder)
            self._slots[resource.pk].renew(self._width)
        return self._slots[resource.pk]

    async def _wait(self, seconds: float, until: Callable[[], bool]) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._tasks and not self._faults and not until():
                    self._progress.clear()
                    await self._progress.wait()

    async def _make(self, call: Call, slots: list[Slots]) -> None:
        async with AsyncExitStack() as held:
            for share in slots:
                await held.enter_async_context(share.gate)
            self._sent.add(call.key)
            if self.budget_usd <= 0:
                self._halt(CAP_REACHED)
                return
            answer = Answer(run_id=str(uuid4()))
            try:
                made = await call.send(self._http)
            except Halt as error:
                self._halt(str(error))
                return
            except CallError as error:
                answer.failure = "outage" if isinstance(error, Outage) else "agent"
                answer.error, answer.cost_usd = str(error), error.cost_usd
                if slots[0].breaker.trips_on(error):
                    self._halt(str(error))
            else:
                answer.output, answer.tool_calls, answer.cost_usd = made.output, made.tool_calls, made.cost_usd
                slots[0].breaker.record_answer()
            self._charge(answer.cost_usd)
            self._answered.append((call, answer))

    def _charge(self, cost_usd: float | None) -> None:
        self._calls += 1
        if cost_usd is not None:
            self._spent_usd = (self._spent_usd or 0) + cost_usd
            self.budget_usd -= cost_usd

    def _halt(self, cause: str) -> None:
        if not self.halted_by:
            self.halted_by = cause
            self.close()

    def _forget(self, key: str) -> None:
        task = self._tasks.pop(key)
        self._sent.discard(key)
        if not task.cancelled() and (fault := task.exception()):
            self._faults.append(fault)
        self._progress.set()

    async def _shut_down(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._http.__aexit__()
