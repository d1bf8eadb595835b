"""Anthropic's Messages API."""

from typing import Any

import msgspec

from evaluations.runners.chat import CUT_OFF, Chat, ChatReply, Tokens
from evaluations.runners.prices import Usage
from evaluations.scoring.checks import ToolCall

API_VERSION = "2023-06-01"
DEFAULT_MAX_TOKENS = 4096  # The API has no default of its own.
FAULTS = {
    "max_tokens": CUT_OFF,
    "model_context_window_exceeded": "The answer was cut off at the end of the model's context window.",
    "pause_turn": "The model paused before it finished the answer.",
    "refusal": "The model refused.",
}


class Block(msgspec.Struct):
    type: str
    text: str = ""
    name: str = ""
    input: Any = None


class Counts(msgspec.Struct):
    input_tokens: Tokens  # Cached tokens excluded.
    output_tokens: Tokens
    cache_read_input_tokens: Tokens | None = None
    cache_creation_input_tokens: Tokens | None = None

    def read(self) -> Usage:
        read, written = self.cache_read_input_tokens or 0, self.cache_creation_input_tokens or 0
        return Usage(self.input_tokens + read + written, self.output_tokens, read, written)


class Message(msgspec.Struct):
    content: list[Block]
    stop_reason: str | None = None
    usage: Counts | None = None

    def read(self) -> ChatReply:
        return ChatReply(
            text="".join(block.text for block in self.content if block.type == "text"),
            usage=self.usage.read() if self.usage else None,
            tool_calls=[ToolCall(block.name, block.input) for block in self.content if block.type == "tool_use"],
            fault=FAULTS.get(self.stop_reason or "", ""),
        )


class AnthropicFormat:
    default_base_url = "https://api.anthropic.com"
    reply_shape = Message

    def url(self, base_url: str) -> str:
        return f"{base_url.removesuffix('/v1')}/v1/messages"

    def headers(self, api_key: str) -> dict[str, str]:
        return {"x-api-key": api_key, "anthropic-version": API_VERSION}

    def body(self, chat: Chat, refused: set[str]) -> dict[str, Any]:
        body: dict[str, Any] = {
            "model": chat.model,
            "max_tokens": chat.max_output_tokens or DEFAULT_MAX_TOKENS,
            "messages": [{"role": "user", "content": chat.user}],
        }
        if chat.system:
            body["system"] = chat.system
        if chat.temperature is not None and "temperature" not in refused:
            body["temperature"] = chat.temperature
        if chat.tools:
            body["tools"] = [
                {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
                for tool in chat.tools
            ]
        return body
