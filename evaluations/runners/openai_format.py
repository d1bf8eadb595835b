"""OpenAI's Chat Completions, which most model servers also speak."""

import re
from typing import Annotated, Any

import msgspec

from evaluations.runners.chat import CUT_OFF, Chat, ChatReply, Tokens
from evaluations.runners.prices import Usage
from evaluations.runners.transport import read_json
from evaluations.scoring.checks import ToolCall

# Known beforehand, to save a refused call. Any other model's refusal is learned from its error.
TAKES_NO_MAX_TOKENS = re.compile(r"(^|/)(o\d|gpt-[5-9])")
TAKES_NO_TEMPERATURE = re.compile(r"(^|/)(o\d|gpt-5(-(?!chat)|$))")


class Function(msgspec.Struct):
    name: str
    arguments: Any = None

    def read(self) -> ToolCall:
        try:
            return ToolCall(self.name, read_json(self.arguments) if isinstance(self.arguments, str) else self.arguments)
        except ValueError:
            return ToolCall(self.name, self.arguments)


class Call(msgspec.Struct):
    function: Function


class Part(msgspec.Struct):
    text: str = ""


class Message(msgspec.Struct):
    content: str | list[Part] | None = None
    refusal: str | None = None
    tool_calls: list[Call] | None = None

    def text(self) -> str:
        return "".join(part.text for part in self.content) if isinstance(self.content, list) else self.content or ""


class Choice(msgspec.Struct):
    message: Message
    finish_reason: str | None = None

    def fault(self) -> str:
        if self.message.refusal:
            return f"The model refused: {self.message.refusal}"
        faults = {"length": CUT_OFF, "content_filter": "The provider's content filter withheld the answer."}
        return faults.get(self.finish_reason or "", "")


class PromptDetails(msgspec.Struct):
    cached_tokens: Tokens | None = None
    cache_write_tokens: Tokens | None = None


class Counts(msgspec.Struct):
    prompt_tokens: Tokens | None = None
    completion_tokens: Tokens | None = None
    prompt_tokens_details: PromptDetails | None = None

    def read(self) -> Usage | None:
        if self.prompt_tokens is None or self.completion_tokens is None:
            return None
        cache = self.prompt_tokens_details or PromptDetails()
        return Usage(
            self.prompt_tokens, self.completion_tokens, cache.cached_tokens or 0, cache.cache_write_tokens or 0
        )


class ChatCompletion(msgspec.Struct):
    choices: Annotated[list[Choice], msgspec.Meta(min_length=1)]
    usage: Counts | None = None

    def read(self) -> ChatReply:
        choice = self.choices[0]
        calls = [call.function.read() for call in choice.message.tool_calls or ()]
        return ChatReply(choice.message.text(), self.usage.read() if self.usage else None, calls, choice.fault())


class OpenAIFormat:
    default_base_url = "https://api.openai.com/v1"
    reply_shape = ChatCompletion

    def url(self, base_url: str) -> str:
        return f"{base_url}/chat/completions"

    def headers(self, api_key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {api_key}"} if api_key else {}

    def body(self, chat: Chat, refused: set[str]) -> dict[str, Any]:
        system = [{"role": "system", "content": chat.system}] if chat.system else []
        body: dict[str, Any] = {"model": chat.model, "messages": [*system, {"role": "user", "content": chat.user}]}
        if chat.temperature is not None and not ("temperature" in refused or TAKES_NO_TEMPERATURE.search(chat.model)):
            body["temperature"] = chat.temperature
        if chat.max_output_tokens is not None:
            renamed = "max_tokens" in refused or TAKES_NO_MAX_TOKENS.search(chat.model)
            body["max_completion_tokens" if renamed else "max_tokens"] = chat.max_output_tokens
        if chat.tools:
            body["tools"] = [{"type": "function", "function": tool} for tool in chat.tools]
        return body
