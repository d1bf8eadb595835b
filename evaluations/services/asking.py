"""A few calls, waited for, under the same limits and retries as a comparison's."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple
from uuid import uuid4

from core.errors import ProviderUnavailable
from core.web_threads import WAITING_FOR_CALLS, may_wait
from evaluations.models import Replay
from evaluations.options import Overrides
from evaluations.runners.chat import Chat
from evaluations.scoring.inputs import Answer
from evaluations.services.planning import LANE_WIDTH, check_overrides, configured, runner_of
from registry.models import AgentVersion, Provider

if TYPE_CHECKING:
    from evaluations.engine.calls import Request
    from evaluations.engine.dispatch import Script

PATIENCE_SECONDS = 600


class Question(NamedTuple):
    input: Any
    memories: Sequence[Any] = ()
    case_id: str = "trial"


def ask_agent(
    version: AgentVersion,
    questions: Sequence[Question],
    *,
    overrides: Overrides | None = None,
    patience: float = PATIENCE_SECONDS,
    hold_for: str = "",
) -> list[Answer]:
    """An answer's `failure` says whether that call failed. Raises ProviderUnavailable when no call can succeed.

    With `hold_for`, answers are stored under that name until `drop_held`, so that asking after a crash repeats no call.
    """
    from evaluations.engine.calls import AgentCalls, Call

    if overrides:
        check_overrides(version, overrides)
    agent = AgentCalls(runner_of(version.agent), version, configured(version, overrides))
    calls = [agent.for_input(q.case_id, q.input, list(q.memories)) for q in questions]
    if hold_for:
        calls = [call.held_for(hold_for) if isinstance(call, Call) else call for call in calls]
    return _answers(calls, patience, hold_for)


def drop_held(name: str | None = None) -> None:
    """The answers held under one name, or all of the tenant's."""
    held = Replay.objects.filter(case=None)
    (held if name is None else held.filter(owner=name)).delete()


def ask_model(provider: Provider, chat: Chat, *, patience: float = PATIENCE_SECONDS) -> Answer:
    """The answer's `output` is the model's text. It fails as `ask_agent` does."""
    from evaluations.engine.calls import Call, client_of

    client = client_of(provider)
    return _answers([Call("chat", [provider], lambda http: client.ask(http, chat))], patience)[0]


def _answers(calls: list["Request"], patience: float, name: str = "") -> list[Answer]:
    from evaluations.engine.caller import Caller
    from evaluations.engine.dispatch import Dispatch

    def script() -> "Script[list[Answer]]":
        return (yield calls) if calls else []

    name, deadline = name or uuid4().hex, time.monotonic() + patience
    with may_wait(WAITING_FOR_CALLS) as has_room:
        if not has_room:
            raise ProviderUnavailable("Too many requests are waiting for a model or an agent. Try again shortly.")
        with Caller(owner=name, holder=name, width=min(len(calls), LANE_WIDTH)) as caller:
            for results in Dispatch(caller, [script()]).turns():
                if results:
                    return results[0]
                if time.monotonic() > deadline:
                    break
    raise ProviderUnavailable(caller.halted_by or f"There was no answer within {patience:.0f} seconds.")
