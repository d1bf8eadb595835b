"""OpenAI-style chat logs: a conversation that ends in the answer, or a request beside its response."""

from typing import Any

import msgspec
from msgspec import UNSET

from core.errors import BadInput
from evaluations.importing.source import Record

MARKS = ("messages", "request")
ROLES = ("system", "developer", "user", "assistant", "tool", "function")


def role_named(name: str) -> str:
    if (role := name.strip().lower()) not in ROLES:
        raise ValueError(f"The role {name!r} is none of {', '.join(ROLES)}")
    return "system" if role == "developer" else role


class Part(msgspec.Struct):
    text: str | None = None


class Message(msgspec.Struct):
    role: str
    content: str | list[Part] | None = None
    refusal: str | None = None
    tool_calls: list[dict[str, Any]] | None = None

    def __post_init__(self) -> None:
        self.role = role_named(self.role)

    def text(self) -> str | None:
        if not isinstance(self.content, list):
            return self.content if self.content is not None else self.refusal
        if any(part.text is None for part in self.content):
            raise BadInput("a message holds an image, a sound or a file; only text can be imported.")
        return "\n".join(part.text or "" for part in self.content)


class Choice(msgspec.Struct):
    message: Message


def is_chat(record: Record) -> bool:
    return not record.has("input") and any(map(record.has, MARKS))


def exchange_of(record: Record) -> tuple[Any, Any]:
    """The input and the output. System messages are the prompt, which a replay supplies, so they are left out."""
    request = _body(record.data("request") or {"messages": record.data("messages")})
    messages = msgspec.convert(request.get("messages"), list[Message])
    response = _body(record.data("response") or {"choices": record.data("choices")})
    if response.get("choices", UNSET) is not UNSET:
        messages += [choice.message for choice in msgspec.convert(response["choices"], list[Choice])[:1]]
    if not messages or messages[-1].role != "assistant":
        raise BadInput("the conversation does not end with an assistant's answer.")
    *before, answer = messages
    # What follows the last user message is the agent's own work on it, tool calls included.
    while before and before[-1].role != "user":
        before.pop()
    turns = [
        {"role": message.role, "content": message.text()}
        for message in before
        if message.role in ("user", "assistant") and message.text() is not None
    ]
    if not turns:
        raise BadInput("the conversation has no user message.")
    output = {"toolCalls": answer.tool_calls} if answer.tool_calls and not answer.text() else answer.text()
    if output is None:
        raise BadInput("the assistant's answer is empty.")
    return turns[0]["content"] if len(turns) == 1 else {"messages": turns}, output


def _body(exchange_side: Any) -> dict[str, Any]:
    """Batch files and proxies wrap each side in `body`."""
    fields = msgspec.convert(exchange_side, dict[str, Any])
    return msgspec.convert(fields.get("body", fields), dict[str, Any])
