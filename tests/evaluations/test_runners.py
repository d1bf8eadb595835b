import asyncio
import base64
import socket
import time
from email.utils import formatdate

import msgspec
import pytest
from standardwebhooks import Webhook

from core.outbound import Outbound
from evaluations.runners import agents, retries
from evaluations.runners.agents import HttpAgent, ModelAgent, Turn
from evaluations.runners.chat import Chat
from evaluations.runners.model_client import ModelClient
from evaluations.runners.outcomes import AgentCrash, AgentFailure, Halt, NoConnection, Outage, RateLimited, TimedOut
from evaluations.runners.prices import Usage, cost_of
from evaluations.scoring.checks import ToolCall
from registry.specs import Price
from tests.evaluations.bench import completion, in_turn

pytestmark = pytest.mark.usefixtures("waits")

SECRET = "whsec_" + base64.b64encode(b"s" * 24).decode()
TURN = Turn(
    agent_id="acme.support",
    agent_version="1.0.0",
    case_id="c1",
    repetition=0,
    input="Hello",
    instructions="Be brief.",
    settings={"tone": {"warm": True}},
    memories=[],
)
CHAT = Chat("small", "Be brief.", "Hello", temperature=0.2, max_output_tokens=50)


@pytest.fixture
def stub(stub):
    server = stub(None)
    server.says = lambda *replies: setattr(server, "answer", in_turn(*replies))
    return server


def call(send, allow=("127.0.0.1",)):
    async def run():
        async with Outbound(allow=list(allow)) as http:
            return await send(http)

    return asyncio.run(run())


def run_agent(url, extras=None, **options):
    agent = HttpAgent(url, SECRET)
    return call(lambda http: agent.send(http, agent.request(TURN, {}, extras or {})), **options)


def ask(stub, chat=CHAT, kind="openai", **fields):
    client = ModelClient("local", kind, f"{stub.url}v1", "sk-private", **fields)
    return call(lambda http: client.ask(http, chat))


def refusal(status, message, code=None, **headers):
    return status, {"error": {"message": message, "code": code}}, headers


def test_an_http_runner_gets_a_signed_case_and_its_answer_is_read(stub):
    stub.says({"output": {"n": 1.0}, "costUsd": 0.5, "toolCalls": [{"name": "refund", "arguments": {"usd": 20}}]})
    answer = run_agent(stub.url, extras={"tools": ["search"], "input": "not the case's"})
    _, headers, raw = stub.raw_calls[0]
    assert Webhook(SECRET).verify(raw, headers) == {**msgspec.to_builtins(TURN), "tools": ["search"]}
    assert (answer.output, answer.cost_usd, answer.tool_calls) == ({"n": 1.0}, 0.5, [ToolCall("refund", {"usd": 20})])


@pytest.mark.parametrize("written", [rb"ok\u0000done", rb"ok\ud800done", b"ok\xffdone"])
def test_text_that_no_database_takes_is_visibly_replaced(stub, written):
    stub.says(b'{"output": "%s"}' % written)
    output = run_agent(stub.url).output
    assert output.startswith("ok") and output.endswith("done") and output != "okdone" and output.isprintable()


@pytest.mark.parametrize(
    "body",
    [
        b"<html>",
        b"[]",
        b'{"answer": 1}',
        b'{"output": 1, "costUsd": -1}',
        b'{"output": 1, "toolCalls": [{}]}',
        b'{"output": %s}' % (b"[" * 100 + b"]" * 100),
        b"[" * 100_000,
    ],
    ids=range(7),
)
def test_an_unreadable_answer_is_the_agents_failure_and_is_not_retried(stub, body):
    stub.says(body)
    with pytest.raises(AgentFailure, match="cannot be read"):
        run_agent(stub.url)
    assert len(stub.calls) == 1


@pytest.mark.parametrize(
    ("status", "kind", "attempts"),
    [
        (429, RateLimited, 5),
        (502, Outage, 4),
        (503, Outage, 4),
        (504, Outage, 4),
        (500, AgentCrash, 3),
        (422, AgentFailure, 1),
        (401, Halt, 1),
        (307, Halt, 1),
    ],
)
def test_each_status_has_its_blame_and_a_bounded_number_of_attempts(stub, status, kind, attempts):
    stub.says((status, {"error": "no"}))
    with pytest.raises(kind, match=str(status)) as raised:
        run_agent(stub.url)
    assert (type(raised.value), len(stub.calls)) == (kind, attempts)
    assert len({headers["webhook-id"] for _, headers, _ in stub.raw_calls}) == 1


def test_a_closed_port_is_an_outage():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(NoConnection):
            run_agent(f"http://127.0.0.1:{unheard.getsockname()[1]}/")


def test_a_runner_that_never_answers_is_asked_only_twice(stub, monkeypatch):
    monkeypatch.setattr(agents, "TIMEOUT_SECONDS", 0.5)
    stub.answer = lambda body: time.sleep(2)
    with pytest.raises(TimedOut, match="did not answer in time"):
        run_agent(stub.url)
    assert len(stub.calls) == 2


def test_an_address_that_the_operator_has_not_allowed_stops_the_run(stub):
    with pytest.raises(Halt, match="may not be called"):
        run_agent(stub.url, allow=())
    assert stub.calls == []


def test_one_429_waits_as_long_as_asked_and_goes_on(stub, waits):
    stub.says(refusal(429, "Slow down", **{"Retry-After": "2"}), completion("Hi"))
    assert (ask(stub).output, waits) == ("Hi", [2])


def test_retry_after_may_be_a_date_milliseconds_or_nonsense():
    assert retries.retry_after({"Retry-After": formatdate(time.time() + 600, usegmt=True)}) == pytest.approx(
        600, abs=60
    )
    assert retries.retry_after({"retry-after-ms": "1500", "Retry-After": "2"}) == 1.5
    assert [retries.retry_after({"Retry-After": value}) for value in ("soon", "nan", "")] == [None] * 3


@pytest.mark.parametrize(
    "reply",
    [
        refusal(429, "You exceeded your current quota.", "insufficient_quota"),
        refusal(429, "You exceeded your current quota.", "insufficient_quota", **{"Retry-After": "1"}),
        refusal(429, "Rate limit reached on requests per day (RPD)"),
        refusal(429, "Rate limit reached", **{"Retry-After": "86400"}),
        refusal(400, "Your credit balance is too low to access the API."),
        refusal(401, "Incorrect API key provided: sk-private"),
        refusal(404, "The model does not exist"),
    ],
)
def test_a_spent_quota_or_bad_key_stops_at_once_with_the_cause_and_without_the_key(stub, reply):
    stub.says(reply)
    with pytest.raises(Halt, match=reply[1]["error"]["message"][:18]) as raised:
        ask(stub)
    assert len(stub.calls) == 1 and "sk-private" not in str(raised.value)


def test_an_openai_server_gets_the_instructions_the_input_and_the_model_settings(stub):
    stub.says(completion(None, "tool_calls", tool_calls=[{"function": {"name": "f", "arguments": '{"a": 1}'}}]))
    agent = ModelAgent(ModelClient("local", "openai", f"{stub.url}v1/", "k"), "small")
    tool = {"name": "f", "description": "", "parameters": {"type": "object"}}
    settings = {"model": "large", "temperature": 0, "maxOutputTokens": 9, "tools": [tool]}
    answer = call(lambda http: agent.send(http, agent.request(TURN, settings, {})))
    path, headers, _ = stub.raw_calls[-1]
    assert (path, headers["Authorization"]) == ("/v1/chat/completions", "Bearer k")
    assert stub.calls[-1] == {
        "model": "large",
        "messages": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hello"}],
        "temperature": 0,
        "max_tokens": 9,
        "tools": [{"type": "function", "function": tool}],
    }
    assert (answer.tool_calls, answer.cost_usd) == ([ToolCall("f", {"a": 1})], None)


@pytest.mark.parametrize("model", ["o3-mini", "gpt-5-nano", "openai/o4-mini"])
def test_a_known_reasoning_model_gets_only_the_parameters_it_takes(stub, model):
    stub.says(completion("Hi"))
    ask(stub, msgspec.structs.replace(CHAT, model=model))
    assert stub.calls[0].keys() == {"model", "messages", "max_completion_tokens"}


def test_an_unknown_reasoning_model_teaches_its_parameters_once(stub):
    def answer(body):
        if "max_tokens" in body:
            return refusal(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        return refusal(400, "Unsupported value: 'temperature'") if "temperature" in body else completion("Hi")

    async def twice(http):
        client = ModelClient("local", "openai", stub.url)
        return [(await client.ask(http, CHAT)).output for _ in range(2)]

    stub.answer = answer
    assert call(twice) == ["Hi", "Hi"]
    assert len(stub.calls) == 4 and stub.calls[-1]["max_completion_tokens"] == 50


def test_a_refusal_that_no_parameter_mends_is_not_repeated_for_ever(stub):
    stub.says(refusal(400, "temperature and max_tokens are not supported"))
    with pytest.raises(AgentFailure):
        ask(stub)
    assert len(stub.calls) == 2


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (completion("The answer i", "length"), "cut off"),
        (completion("", "content_filter"), "content filter"),
        (completion(None, refusal="I cannot"), "refused"),
    ],
)
def test_a_cut_off_or_refused_answer_is_an_error_that_was_paid_for(stub, reply, cause):
    stub.says(reply)
    with pytest.raises(AgentFailure, match=cause) as raised:
        ask(stub, prices={"small": Price(1, 10)})
    assert raised.value.cost_usd == pytest.approx(0.002)


def test_anthropic_gets_its_own_wire_format(stub):
    blocks = [
        {"type": "thinking", "thinking": "Hm"},
        {"type": "text", "text": "Hi"},
        {"type": "tool_use", "id": "t", "name": "f", "input": {"a": 1}},
    ]
    usage = {"input_tokens": 100, "cache_read_input_tokens": 900, "output_tokens": 100}
    stub.says(
        refusal(529, "Overloaded"),
        refusal(400, "`temperature` is deprecated for this model."),
        {"content": blocks, "stop_reason": "tool_use", "usage": usage},
    )
    answer = ask(stub, kind="anthropic", prices={"small": Price(1, 10)})
    path, headers, _ = stub.raw_calls[-1]
    assert (path, headers["x-api-key"]) == ("/v1/messages", "sk-private")
    assert headers["anthropic-version"] == "2023-06-01"
    messages = [{"role": "user", "content": "Hello"}]
    assert stub.calls[-1] == {"model": "small", "max_tokens": 50, "system": "Be brief.", "messages": messages}
    assert (answer.output, answer.tool_calls, answer.cost_usd) == ("Hi", [ToolCall("f", {"a": 1})], 0.002)


@pytest.mark.parametrize("stop_reason", ["max_tokens", "refusal", "model_context_window_exceeded"])
def test_an_unfinished_anthropic_answer_is_an_error(stub, stop_reason):
    stub.says({"content": [{"type": "text", "text": "The ans"}], "stop_reason": stop_reason})
    with pytest.raises(AgentFailure):
        ask(stub, kind="anthropic")


def test_a_price_comes_from_the_list_by_address_and_is_otherwise_unknown():
    def cost(usage, model="gpt-4o-mini", base_url="https://api.openai.com/v1"):
        return cost_of(usage, model=model, base_url=base_url, own_price=None)

    assert 0 < cost(Usage(1000, 100, cache_read_tokens=900)) < cost(Usage(1000, 100))
    assert cost(Usage(1000, 100), model="no-such-model") is None
    assert cost(Usage(1000, 100), base_url="http://127.0.0.1/v1") is None
    assert cost(None) is None
