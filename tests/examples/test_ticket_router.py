from datetime import UTC, datetime

import httpx
import jsonschema
import msgspec
import pytest
from standardwebhooks import Webhook

from examples.ticket_router.router import EXAMPLES, TEST_SET, TRIAGE, Router, read_labelled
from examples.ticket_router.server import serving
from examples.ticket_router.settings import BLOCK_ID, Settings, schema

ROUTER = Router.from_file()
CASES = read_labelled(TEST_SET)
GOOD = Settings(features="characters", neighbours=7, rarity_weight=1, sharpness=2)


@pytest.fixture
def server():
    with serving(ROUTER) as running:
        yield running


def test_no_test_ticket_is_among_the_examples():
    assert not {ticket.lower() for ticket, _ in CASES} & {ticket.lower() for ticket, _ in read_labelled(EXAMPLES)}


@pytest.mark.parametrize(
    "change",
    [{"features": "words"}, {"neighbours": 1}, {"rarity_weight": 0}, {"sharpness": 0}, {"min_similarity": 0.5}],
)
def test_every_setting_matters(change):
    assert ROUTER.accuracy(CASES, msgspec.structs.replace(GOOD, **change)) < ROUTER.accuracy(CASES, GOOD)


def test_a_ticket_like_no_example_goes_to_triage():
    assert ROUTER.route("", GOOD) == ROUTER.route("zzzz", Settings()) == TRIAGE


def test_the_schema_takes_the_defaults_and_marks_every_key_tunable():
    jsonschema.validate(Settings().values(), schema())
    assert {key for key, rules in schema()["properties"].items() if rules["x-tunable"]} == set(Settings().values())


def test_the_runner_answers_from_the_settings_it_is_sent(server):
    def ask(settings):
        body = {"input": "cancelling memberships", "settings": {BLOCK_ID: settings.values()}, "repetition": 0}
        return httpx.post(server.url, json=body).json()

    assert ask(Settings()) == {"output": TRIAGE}
    assert ask(GOOD) == {"output": "subscription"}


def test_the_runner_names_a_bad_setting(server):
    answer = httpx.post(server.url, json={"input": "hello", "settings": {BLOCK_ID: {"neighbours": 0}}})
    assert answer.status_code == 400
    assert "neighbours" in answer.json()["error"]


def test_with_a_secret_the_runner_answers_signed_requests_only(server):
    server.secret = "whsec_c2VjcmV0"
    body, now = '{"input": "I forgot my password"}', datetime.now(UTC)
    headers = {"webhook-id": "1", "webhook-timestamp": str(int(now.timestamp()))}
    headers["webhook-signature"] = Webhook(server.secret).sign("1", now, body)
    assert httpx.post(server.url, content=body, headers=headers).json() == {"output": "sign-in"}
    assert httpx.post(server.url, content=body + " ", headers=headers).status_code == 401
