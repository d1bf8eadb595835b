"""A model call in no provider's terms, and what a wire format has to supply."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Protocol

import msgspec

from evaluations.runners.prices import Usage
from evaluations.scoring.checks import ToolCall

Tokens = Annotated[int, msgspec.Meta(ge=0, le=10**9)]

CUT_OFF = "The answer was cut off at the model's token limit; raise maxOutputTokens."


class Tool(msgspec.Struct, frozen=True):
    name: str
    parameters: dict[str, Any]
    description: str = ""


class Chat(msgspec.Struct, frozen=True):
    model: str
    system: str
    user: str
    temperature: float | None = None
    max_output_tokens: int | None = None
    tools: list[Tool] = []


@dataclass(frozen=True)
class ChatReply:
    text: str
    usage: Usage | None
    tool_calls: list[ToolCall] = field(default_factory=list)
    fault: str = ""  # Why the text is not an answer.


class WireReply(Protocol):
    def read(self) -> ChatReply: ...


class WireFormat(Protocol):
    default_base_url: str

    @property
    def reply_shape(self) -> type[WireReply]: ...

    def url(self, base_url: str) -> str: ...

    def headers(self, api_key: str) -> dict[str, str]: ...

    def body(self, chat: Chat, refused: set[str]) -> dict[str, Any]:
        """`refused` names the parameters that this model has turned down."""
