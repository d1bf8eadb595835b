"""The two ways to run an agent on a case: its own HTTP endpoint, or a model that Pawl calls for it."""

import uuid
from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec

from core.outbound import Outbound
from core.signing import webhook_headers
from evaluations.runners.chat import Chat
from evaluations.runners.model_client import ModelClient
from evaluations.runners.openai_format import Call, Function
from evaluations.runners.outcomes import AgentFailure, Completion
from evaluations.runners.retries import with_retries
from evaluations.runners.transport import error_of, post_json, read_reply
from evaluations.scoring.values import as_text

TIMEOUT_SECONDS = 120
WHO = "The runner"


class Turn(msgspec.Struct, rename="camel", frozen=True, kw_only=True):
    """One case for one version. This is the body that an HTTP runner receives."""

    agent_id: str
    agent_version: str
    case_id: str
    repetition: int
    input: Any
    instructions: str
    settings: dict[str, Any]
    memories: list[Any]


class RunnerReply(msgspec.Struct, rename="camel"):
    output: Any
    cost_usd: Annotated[float, msgspec.Meta(ge=0, le=1e6)] | None = None
    tool_calls: list[dict[str, Any]] | None = None


@dataclass(frozen=True)
class HttpAgent:
    url: str
    secret: str = field(repr=False)

    def request(self, turn: Turn, model_settings: dict[str, Any], extras: dict[str, Any]) -> dict[str, Any]:
        return {**extras, **msgspec.to_builtins(turn)}

    async def send(self, http: Outbound, request: dict[str, Any]) -> Completion:
        # Retries keep the message id, so that the agent can recognise them.
        body, message_id = msgspec.json.encode(request), f"msg_{uuid.uuid4().hex}"
        return await with_retries(lambda: self._attempt(http, message_id, body))

    async def _attempt(self, http: Outbound, message_id: str, body: bytes) -> Completion:
        headers = webhook_headers(self.secret, message_id, body)
        reply = await post_json(http, self.url, body, headers, who=WHO, timeout=TIMEOUT_SECONDS)
        if not 200 <= reply.status < 300:
            raise error_of(reply, who=WHO, secret=self.secret)
        answer = read_reply(reply, RunnerReply, who=WHO)
        try:
            calls = [_function_of(call).read() for call in answer.tool_calls or ()]
        except msgspec.ValidationError as error:
            raise AgentFailure(f"{WHO} sent toolCalls that cannot be read: {error}") from error
        return Completion(answer.output, calls, answer.cost_usd)


def _function_of(call: dict[str, Any]) -> Function:
    """A tool call as {name, arguments}, or as an agent passes it on from OpenAI."""
    return msgspec.convert(call, Call).function if "function" in call else msgspec.convert(call, Function)


@dataclass(frozen=True)
class ModelAgent:
    client: ModelClient
    model: str

    def request(self, turn: Turn, model_settings: dict[str, Any], extras: dict[str, Any]) -> dict[str, Any]:
        remembered = f"\n\nMemories, as JSON:\n{as_text(turn.memories)}" if turn.memories else ""
        return {
            "model": model_settings.get("model") or self.model,
            "system": turn.instructions + remembered,
            "user": as_text(turn.input),
            "temperature": model_settings.get("temperature"),
            "max_output_tokens": model_settings.get("maxOutputTokens"),
            "tools": model_settings.get("tools") or [],
        }

    async def send(self, http: Outbound, request: dict[str, Any]) -> Completion:
        try:
            chat = msgspec.convert(request, Chat)
        except msgspec.ValidationError as error:
            raise AgentFailure(f"The model settings cannot be used: {error}") from error
        return await self.client.ask(http, chat)
