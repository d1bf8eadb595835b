"""What a call can end in."""

from typing import Any

import msgspec

from evaluations.scoring.checks import ToolCall


class Completion(msgspec.Struct, frozen=True):
    output: Any
    tool_calls: list[ToolCall] = []
    cost_usd: float | None = None


class CallError(Exception):
    """A call that gave no usable answer. It may have been billed all the same."""

    def __init__(self, message: str, *, cost_usd: float | None = None, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.cost_usd = cost_usd
        self.retry_after = retry_after


class Outage(CallError):
    """The service was away, which says nothing about the agent."""


class NoConnection(Outage):
    pass


class TimedOut(NoConnection):
    pass


class RateLimited(Outage):
    pass


class AgentFailure(CallError):
    """The agent's own fault, which asking again would not mend: a refusal, a cut-off or malformed answer."""


class AgentCrash(AgentFailure):
    """The agent's own fault, which may pass."""


class Halt(CallError):
    """No further call can succeed until someone acts: a bad key, a spent quota, a blocked address."""
