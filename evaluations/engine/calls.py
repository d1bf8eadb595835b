"""The calls that Pawl makes about a case, each with the key under which its answer is stored."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any
from uuid import UUID

import msgspec

from core.errors import BadInput
from core.shapes import parse
from core.text import digest
from evaluations.engine.slots import Resource
from evaluations.models import Case, JudgeClass
from evaluations.runners import judge
from evaluations.runners.agents import HttpAgent, ModelAgent, Turn
from evaluations.runners.model_client import ModelClient
from evaluations.runners.outcomes import AgentFailure, Completion
from registry.models import AgentVersion, Provider, Runner
from registry.services.configuration import Configuration
from registry.specs import Price

if TYPE_CHECKING:
    from core.outbound import Outbound


@dataclass(frozen=True, slots=True)
class Call:
    key: str
    resources: Sequence[Resource]
    send: Callable[["Outbound"], Awaitable[Completion]]
    case_id: UUID | None = None
    version_id: UUID | None = None
    is_held: bool = False

    @property
    def is_stored(self) -> bool:
        return self.is_held or self.case_id is not None

    def held_for(self, owner: str) -> "Call":
        """A call about no test case, whose answer is stored for `owner` alone."""
        return replace(self, key=digest([owner, self.key]), version_id=None, is_held=True)


@dataclass(frozen=True, slots=True)
class Unsendable:
    """In place of a call whose request cannot be built. `key` says why."""

    key: str


Request = Call | Unsendable


def client_of(provider: Provider) -> ModelClient:
    prices = parse(provider.prices, dict[str, Price])
    return ModelClient(provider.name, provider.kind, provider.base_url, provider.api_key, prices)


class AgentCalls:
    """One version of an agent, with one configuration."""

    def __init__(self, runner: Runner, version: AgentVersion, configuration: Configuration) -> None:
        self._version, self._configuration = version, configuration
        self._runner = (runner.pk, runner.saved_at)
        self._resources: list[Resource] = [runner, runner.provider] if runner.provider else [runner]
        self._agent = (
            ModelAgent(client_of(runner.provider), runner.model)
            if runner.provider
            else HttpAgent(runner.url, runner.secret)
        )

    def for_case(self, case: Case, repetitions: int) -> list[Request]:
        return self._calls(str(case.key), case.content.input, [], repetitions, case.pk)

    def for_input(self, label: str, given: Any, memories: list[Any]) -> Request:
        return self._calls(label, given, memories, 1, None)[0]

    def _calls(
        self, label: str, given: Any, memories: list[Any], repetitions: int, case_id: UUID | None
    ) -> list[Request]:
        configuration, version = self._configuration, self._version
        try:
            instructions = configuration.render(given)
        except BadInput as error:
            return [Unsendable(error.message)] * repetitions
        calls: list[Request] = []
        for repetition in range(repetitions):
            turn = Turn(
                agent_id=version.agent.name,
                agent_version=version.version,
                case_id=label,
                repetition=repetition,
                input=given,
                instructions=instructions,
                settings=configuration.settings,
                memories=memories,
            )
            request = self._agent.request(turn, configuration.model_settings, configuration.extras)
            key = digest([self._runner, label, repetition, request])
            calls.append(Call(key, self._resources, partial(self._agent.send, request=request), case_id, version.pk))
        return calls


class JudgeCalls:
    """The model judge. The output of its calls is a `Grade`; a reply without a verdict is a failure."""

    def __init__(self, judge_class: JudgeClass) -> None:
        assert judge_class.provider is not None
        self._provider, self._model = judge_class.provider, judge_class.model
        self._client = client_of(self._provider)

    def for_answer(self, case: Case, rubric: str, output: Any) -> Call:
        chat = judge.question(self._model, rubric=rubric, case_input=case.content.input, answer=output)

        async def send(http: "Outbound") -> Completion:
            reply = await self._client.ask(http, chat)
            grade = judge.read_grade(reply.output, answer=output)
            if grade.passed is None:
                raise AgentFailure(grade.reason, cost_usd=reply.cost_usd)
            return Completion(msgspec.to_builtins(grade), cost_usd=reply.cost_usd)

        key = digest([self._provider.pk, self._provider.saved_at, case.key, chat])
        return Call(key, [self._provider], send, case.pk)
