"""Asks one provider's models, in that provider's wire format."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec

from core.outbound import Outbound, Reply
from evaluations.runners.anthropic_format import AnthropicFormat
from evaluations.runners.chat import Chat, WireFormat
from evaluations.runners.openai_format import OpenAIFormat
from evaluations.runners.outcomes import AgentFailure, CallError, Completion, Halt
from evaluations.runners.prices import cost_of
from evaluations.runners.retries import with_retries
from evaluations.runners.transport import error_of, post_json, read_reply
from registry.specs import Price

FORMATS: dict[str, WireFormat] = {"openai": OpenAIFormat(), "anthropic": AnthropicFormat()}
TIMEOUT_SECONDS = 300
OPTIONAL_PARAMETERS = (b"temperature", b"max_tokens")
PARAMETER_REFUSED = re.compile(rb"unsupported|not supported|does not support|deprecated", re.IGNORECASE)
# OpenAI reports a spent quota as 429 and Anthropic as 400, so the status alone does not tell.
QUOTA_SPENT = re.compile(rb"insufficient_quota|billing_error|credit balance", re.IGNORECASE)
DAILY_LIMIT = re.compile(rb"per.?day|daily", re.IGNORECASE)


@dataclass
class ModelClient:
    name: str
    kind: str
    base_url: str = ""
    api_key: str = field(default="", repr=False)
    prices: Mapping[str, Price] = field(default_factory=dict)
    _refused: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set), init=False)

    def __post_init__(self) -> None:
        self._format = FORMATS[self.kind]
        self._who = f"The provider {self.name}"
        self.base_url = (self.base_url or self._format.default_base_url).rstrip("/")

    async def ask(self, http: Outbound, chat: Chat) -> Completion:
        return await with_retries(lambda: self._attempt(http, chat))

    async def _attempt(self, http: Outbound, chat: Chat) -> Completion:
        body = self._format.body(chat, self._refused[chat.model])
        url, headers = self._format.url(self.base_url), self._format.headers(self.api_key)
        reply = await post_json(http, url, msgspec.json.encode(body), headers, who=self._who, timeout=TIMEOUT_SECONDS)
        if reply.status == 200:
            return self._completion(chat, reply)
        if self._adapt(chat, body, reply):
            return await self._attempt(http, chat)
        raise self._error(reply)

    def _adapt(self, chat: Chat, sent: dict[str, Any], reply: Reply) -> bool:
        """Notes the parameters that the model turned down. True if the next request will differ."""
        if reply.status != 400 or not PARAMETER_REFUSED.search(reply.body):
            return False
        self._refused[chat.model] |= {name.decode() for name in OPTIONAL_PARAMETERS if name in reply.body}
        return self._format.body(chat, self._refused[chat.model]) != sent

    def _error(self, reply: Reply) -> CallError:
        error = error_of(reply, who=self._who, secret=self.api_key)
        until_tomorrow = reply.status == 429 and error.retry_after is None and DAILY_LIMIT.search(reply.body)
        spent = until_tomorrow or (reply.status in (400, 429) and QUOTA_SPENT.search(reply.body))
        # A 404 is an unknown model or a wrong address, the same for every case.
        return Halt(str(error)) if spent or reply.status == 404 else error

    def _completion(self, chat: Chat, reply: Reply) -> Completion:
        answer = read_reply(reply, self._format.reply_shape, who=self._who).read()
        cost = cost_of(answer.usage, model=chat.model, base_url=self.base_url, own_price=self.prices.get(chat.model))
        if answer.fault:
            raise AgentFailure(answer.fault, cost_usd=cost)
        return Completion(answer.text, answer.tool_calls, cost)
