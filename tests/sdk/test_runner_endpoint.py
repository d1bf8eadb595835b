import asyncio
import json
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from pawl_client import Answer, PawlError, Runner, runner
from standardwebhooks import Webhook

SECRET = "whsec_" + "a" * 32
REPLAY = {
    "agentId": "bot",
    "agentVersion": "1.0.0",
    "caseId": "c",
    "repetition": 0,
    "input": "hi",
    "instructions": "Shout.",
    "settings": {},
    "memories": [],
}


def signed(payload=REPLAY, secret=SECRET, age=timedelta()):
    body, at = json.dumps(payload).encode(), datetime.now(UTC) - age
    signature = Webhook(secret).sign("id", at, body)
    return body, {"Webhook-Id": "id", "Webhook-Timestamp": str(int(at.timestamp())), "Webhook-Signature": signature}


def post(agent, body, headers):
    with httpx.Client(transport=httpx.WSGITransport(Runner(agent, SECRET))) as http:
        return http.post("http://runner.test/", content=body, headers=headers)


async def shout(replay):
    return Answer(replay.input.upper(), cost_usd=0.5)


@pytest.mark.parametrize(
    ("agent", "answer"), [(lambda replay: None, {"output": None}), (shout, {"output": "HI", "costUsd": 0.5})]
)
def test_a_function_or_a_coroutine_answers_under_wsgi_and_asyncio(agent, answer):
    assert post(agent, *signed()).json() == answer
    assert json.loads(asyncio.run(Runner(agent, SECRET).handle_async(*signed())).body) == answer


@pytest.mark.parametrize(
    ("build", "status"),
    [
        (lambda: (signed()[0], {}), 401),
        (lambda: signed(secret="whsec_" + "b" * 32), 401),
        (lambda: signed(age=timedelta(minutes=6)), 401),
        (lambda: (signed()[0].replace(b"Shout", b"Leave"), signed()[1]), 401),
        (lambda: signed({"input": "hi"}), 400),
        (lambda: signed(REPLAY | {"input": "x" * 1000}), 413),
    ],
)
def test_a_bad_request_never_reaches_the_agent(build, status, monkeypatch):
    monkeypatch.setattr(runner, "LARGEST_BODY", 1000)
    calls = []
    assert post(calls.append, *build()).status_code == status
    assert calls == []


def test_a_crash_is_the_agents_own_failure_and_its_message_stays_home():
    response = post(lambda replay: {}["sk-private"], *signed())
    assert (response.status_code, response.json()) == (500, {"error": "The agent raised KeyError."})


def test_there_is_no_runner_without_a_secret(monkeypatch):
    monkeypatch.delenv("PAWL_RUNNER_SECRET", raising=False)
    with pytest.raises(PawlError, match="PAWL_RUNNER_SECRET"):
        Runner(shout)
