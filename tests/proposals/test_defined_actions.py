import json
import time
from functools import partial
from types import SimpleNamespace

import pytest
from standardwebhooks import Webhook

from audit.models import AuditEvent
from core.actors import Role
from core.signing import new_webhook_secret
from proposals.actions import delivery
from proposals.board import decisions
from tests.support.actions import REFUND, Actions
from tests.support.jobs import run_jobs
from tests.support.races import together


@pytest.fixture
def actions(cast, monkeypatch):
    monkeypatch.setattr(delivery, "PAUSES", (0, 0))
    return Actions(cast)


@pytest.fixture
def executor(actions, stub):
    """Answers with its `statuses` in turn, and then with 200."""
    server = stub(lambda _: (server.statuses.pop(0) if server.statuses else 200, {}))
    server.statuses, server.secret = [], new_webhook_secret()
    server.defined = actions.define(executor_url=f"{server.url}hook?key=hidden", secret=server.secret)
    return server


def approved(actions, amount=20):
    return actions.act(actions.propose("refund", {"amount": amount}), "approve")


def test_the_executor_gets_the_approved_payload_once_signed_and_with_its_types(actions, executor):
    payload = {"amount": 20, "notify": False, "n": 1.0, "id": "007", "none": None, "big": 2**70}
    item = actions.propose("refund", payload)
    actions.propose("refund", {**payload, "amount": 200})
    assert item["title"] == "Refund: amount 20, notify false, n 1.0"
    assert actions.act(item, "approve")["status"] == "approved"
    run_jobs()
    [(_, headers, raw)] = executor.raw_calls
    order = Webhook(executor.secret).verify(raw, headers)
    assert json.dumps(order["payload"]) == json.dumps(actions.get(item)["payload"]) == json.dumps(payload)
    assert order["id"] == headers["idempotency-key"] == headers["webhook-id"] == item["id"]
    assert actions.get(item)["status"] == "applied"
    actions.act(item, "rollback", expect=409)
    actions.act(item, "retry", expect=409)


def test_an_outage_is_retried_with_the_same_key_and_body(actions, executor):
    executor.statuses = [503, 429]
    item = approved(actions)
    run_jobs()
    assert len({(headers["idempotency-key"], raw) for _, headers, raw in executor.raw_calls}) == 1
    assert (actions.get(item)["status"], actions.get(item, "/delivery")["attempts"]) == ("applied", 3)


@pytest.mark.parametrize("statuses", [[500, 500, 500], [400], [302]])
def test_a_failed_delivery_stays_approved_until_a_retry_succeeds(actions, executor, cast, statuses):
    executor.statuses = list(statuses)
    item = approved(actions)
    run_jobs()
    state = actions.get(item, "/delivery")
    assert (state["status"], state["attempts"], actions.get(item)["status"]) == ("failed", len(statuses), "approved")
    assert state["error"].endswith(f"answered {statuses[0]}.")
    actions.act(item, "retry", by=cast.member, expect=403)
    actions.act(item, "applied", by=cast.service, expect=409)
    actions.act(item, "retry")
    run_jobs()
    assert actions.get(item)["status"] == "applied"
    assert {headers["idempotency-key"] for _, headers, _ in executor.raw_calls} == {item["id"]}


def test_one_that_waits_for_its_next_try_holds_up_no_other(actions, executor, monkeypatch):
    monkeypatch.setattr(delivery, "PAUSES", (60,))
    executor.statuses = [500]
    first, second = approved(actions), approved(actions)
    run_jobs(pauses=False)
    assert [actions.get(item)["status"] for item in (first, second)] == ["approved", "applied"]
    actions.act(first, "cancel", expect=409)
    actions.act(first, "retry")
    run_jobs(pauses=False)
    assert actions.get(first)["status"] == "applied"


def test_a_cancelled_action_cannot_be_sent_again(actions, executor):
    executor.statuses = [400]
    item = approved(actions)
    run_jobs()
    assert actions.act(item, "cancel", "Paid by hand.")["status"] == "rejected"
    assert actions.get(item, "/decision")["note"] == "Paid by hand."
    actions.act(item, "retry", expect=409)


def test_the_review_page_shows_a_failure_and_retries_it(actions, executor, cast):
    executor.statuses = [400]
    item, browser = approved(actions), cast.reviewer.browser()
    run_jobs()
    retry = f"/proposals/{item['id']}/delivery/retry/"
    shown = browser.get(f"/proposals/{item['id']}", follow=True).text
    assert "answered 400." in shown
    assert retry in shown
    assert browser.post(retry).status_code == 302
    run_jobs()
    assert actions.get(item)["status"] == "applied"


def test_without_an_executor_the_proposer_reports_back(actions, cast):
    actions.define()
    item = actions.propose("refund", {"amount": 1})
    actions.act(item, "applied", by=cast.service, expect=409)
    assert actions.act(item, "approve")["status"] == "approved"
    actions.act(item, "applied", by=cast.member, expect=403)
    assert actions.act(item, "applied", by=cast.service)["status"] == "applied"
    actions.act(item, "applied", by=cast.service, expect=409)


def test_a_payload_must_satisfy_the_schema_that_holds_when_it_is_approved(actions, cast):
    actions.define()
    assert "/amount" in actions.propose("refund", {"amount": 501}, expect=400)["error"]["message"]
    item = actions.propose("refund", {"amount": 400})
    cast.admin.put("/api/action-kinds/refund", {**REFUND, "schema": {"maxProperties": 0}}, expect=200)
    assert actions.act(item, "approve")["status"] == "expired"


def test_a_kind_needs_an_admin_a_new_name_a_usable_schema_and_an_allowed_address(actions, cast, settings):
    cast.senior.post("/api/action-kinds", REFUND, expect=403)
    actions.define(kind="script.upsert", expect=409)
    actions.define(kind="a/b", expect=400)
    actions.define(schema={"type": "money"}, expect=400)
    settings.PAWL_OUTBOUND_ALLOW = []
    assert actions.define(executor_url="http://127.0.0.1:1/", expect=400)["error"]["code"] == "outbound-blocked"
    actions.define()
    actions.define(expect=409)


def test_the_secret_and_the_executors_path_are_never_shown(executor, cast):
    shown = [executor.defined, cast.admin.get("/api/action-kinds", expect=200), *AuditEvent.objects.values_list("data")]
    assert executor.secret not in str(shown)
    assert "hidden" not in str(shown)


@pytest.mark.django_db(transaction=True)
def test_eight_simultaneous_approvals_reach_the_executor_once(actions, executor, cast):
    item = actions.propose("refund", {"amount": 20})
    reviewers = [cast.person(Role.REVIEWER) for _ in range(8)]
    answers = together(*(partial(person.post, f"/api/proposals/{item['id']}/approve") for person in reviewers))
    run_jobs()
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert len(executor.calls) == 1


def test_a_wait_ends_with_the_decision(actions, monkeypatch):
    item = actions.script()
    clock = SimpleNamespace(monotonic=time.monotonic, sleep=lambda _: actions.act(item, "reject", "No."))
    monkeypatch.setattr(decisions, "time", clock)
    assert actions.get(item, "/decision", wait=30)["note"] == "No."


def test_only_two_requests_wait_at_once(actions, monkeypatch):
    item, waiting = actions.script(), []

    def another_arrives(_):
        waiting.append(1)
        if actions.get(item, "/decision", wait=30)["status"] == "pending":
            actions.act(item, "approve")

    monkeypatch.setattr(decisions, "time", SimpleNamespace(monotonic=time.monotonic, sleep=another_arrives))
    assert actions.get(item, "/decision", wait=30)["status"] == "applied"
    assert len(waiting) == 2
