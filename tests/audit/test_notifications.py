import json
from datetime import timedelta
from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from standardwebhooks import Webhook

from accounts.models import Project
from audit.models import Channel, Delivery
from audit.services import channels, outbox
from audit.services.trail import record
from core.actors import Role
from core.signing import new_webhook_secret
from core.writes import locked
from proposals.services import records
from tests.support.jobs import run_jobs
from tests.support.release import AGENT, TENANT
from tests.support.server import free_port

CHANNELS, DELIVERIES = "/v1/notification-channels", "/v1/notification-deliveries"
SECRET = new_webhook_secret()


def subscribe(admin, receiver, **fields):
    body = {"name": "ops", "kind": "webhook", "url": f"{receiver.url}private-path", "secret": SECRET, **fields}
    return admin.post(CHANNELS, body, expect=201)


def happen(cast, action="proposal.review_needed", title="Refund limit"):
    content = {"family": "block", "kind": "prompt-block", "payload": {}, "reasoning": ""}
    with locked(cast.tenant.pk):
        proposal = records.create(cast.admin.actor, title=title, project=cast.project, **content)
        return record(cast.admin.actor, action, proposal, cast.project.pk)


def log(cast):
    return cast.admin.get(DELIVERIES, expect=200)["data"]


def test_a_failed_delivery_is_retried_under_one_id_and_logged(cast, stub):
    answers = iter([(500, {}), (302, {}, {"location": "/elsewhere"}), (200, {})])
    receiver = stub(lambda _: next(answers))
    subscribe(cast.admin, receiver)
    event = happen(cast)
    for pause in (5, 30):
        run_jobs(pauses=False)
        assert (Delivery.objects.get().due_at - timezone.now()).total_seconds() == pytest.approx(pause, abs=4)
        Delivery.objects.update(due_at=timezone.now())
        outbox.send_due(str(Channel.objects.get().pk))
    [entry] = log(cast)
    assert (entry["status"], [attempt["status"] for attempt in entry["attempts"]]) == ("delivered", [500, 302, 200])
    assert {headers["webhook-id"] for _, headers, _ in receiver.raw_calls} == {entry["id"]}
    _, headers, body = receiver.raw_calls[-1]
    message = Webhook(SECRET).verify(body, headers)
    assert (message["type"], message["data"]["auditSeq"]) == ("proposal.review_needed", event.seq)


@pytest.mark.parametrize("way_back", ["proposal", "live"])
def test_a_release_and_its_rollback_are_each_announced_once(release, cast, stub, way_back):
    receiver = stub(dict)
    subscribe(cast.admin, receiver)
    proposal = release.promoted()
    if way_back == "proposal":
        release.act(proposal, "rollback", by=cast.reviewer, expect=200)
    else:
        cast.reviewer.post(f"/v1/agents/{AGENT}/live/rollback", {"scope": TENANT}, expect=200)
    run_jobs()
    assert [message["type"] for message in receiver.calls] == [
        "proposal.review_needed",
        "proposal.decided",
        "proposal.applied",
        f"{way_back}.rolled_back",
    ]
    decided = receiver.calls[1]["data"]
    assert (decided["decision"], decided["title"]) == ("approve", "Change skill in acme.tuning")


def test_a_change_that_rolls_back_announces_nothing(cast, stub):
    subscribe(cast.admin, stub(dict))
    with pytest.raises(ZeroDivisionError), locked(cast.tenant.pk):
        happen(cast)
        assert Delivery.objects.count() == 1
        raise ZeroDivisionError
    assert log(cast) == []


def test_a_channel_hears_only_its_events_its_project_and_its_tenant(cast, outsider, stub):
    receiver = stub(dict)
    other = Project.objects.create(slug="other", name="Other")
    subscribe(outsider, receiver)
    subscribe(cast.admin, receiver, projectId=str(other.pk))
    subscribe(cast.admin, receiver, events=["proposal.applied"], projectId=str(cast.project.pk))
    for action in ("proposal.review_needed", "proposal.applied", "token.created"):
        happen(cast, action)
    run_jobs()
    assert [message["type"] for message in receiver.calls] == ["proposal.applied"]


def test_retries_end_and_an_admin_can_start_them_again(cast, stub, monkeypatch):
    monkeypatch.setattr(outbox, "PAUSES", (0, 0))
    receiver = stub(lambda _: (503, {}))
    subscribe(cast.admin, receiver)
    happen(cast)
    run_jobs()
    [entry] = log(cast)
    assert (entry["status"], len(receiver.calls)) == ("failed", 3)
    receiver.answer = dict
    cast.admin.post(f"{DELIVERIES}/{entry['id']}/retry", expect=202)
    run_jobs()
    assert log(cast)[0]["status"] == "delivered"
    cast.admin.post(f"{DELIVERIES}/{entry['id']}/retry", expect=409)


def test_retry_after_delays_that_message_and_not_the_next(cast, stub):
    answers = iter([(429, {}, {"Retry-After": "900"}), (200, {})])
    subscribe(cast.admin, stub(lambda _: next(answers)))
    for _ in range(2):
        happen(cast)
        run_jobs(pauses=False)
    assert [entry["status"] for entry in log(cast)] == ["delivered", "pending"]
    assert Delivery.objects.get(status="pending").due_at > timezone.now() + timedelta(seconds=800)


def test_gone_pauses_the_channel_and_resuming_sends_what_waited(cast, stub):
    receiver = stub(lambda _: (410, {}))
    channel = subscribe(cast.admin, receiver)
    happen(cast), happen(cast)
    run_jobs()
    assert (len(receiver.calls), Channel.objects.get().enabled) == (1, False)
    receiver.answer = dict
    cast.admin.send("PATCH", f"{CHANNELS}/{channel['id']}", {"enabled": True}, expect=200)
    run_jobs()
    assert [entry["status"] for entry in log(cast)] == ["delivered", "failed"]


def test_the_address_is_checked_again_when_sending(cast, stub, settings):
    receiver = stub(dict)
    subscribe(cast.admin, receiver)
    settings.PAWL_OUTBOUND_ALLOW = []
    happen(cast)
    run_jobs(pauses=False)
    assert "PAWL_OUTBOUND_ALLOW" in log(cast)[0]["attempts"][0]["error"]
    assert receiver.calls == []
    cast.admin.post(CHANNELS, {"name": "n", "kind": "slack", "url": receiver.url}, expect=400)


def test_a_title_stays_text_in_slack(cast, stub):
    receiver = stub(dict)
    subscribe(cast.admin, receiver, kind="slack", secret=None)
    happen(cast, title="<!channel> *now*")
    run_jobs()
    [message] = receiver.calls
    assert message["text"] == "Review needed: &lt;!channel&gt; *now*"
    assert message["blocks"][1]["text"] == {"type": "plain_text", "text": "<!channel> *now*", "emoji": False}


def test_email_goes_through_smtp_and_a_title_cannot_add_a_header(cast, settings):
    received = []

    async def handle(server, session, envelope):
        received.append(envelope)
        return "250 OK"

    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.PAWL_SENDS_EMAIL, settings.EMAIL_HOST, settings.EMAIL_PORT = True, "127.0.0.1", free_port()
    smtp = Controller(SimpleNamespace(handle_DATA=handle), "127.0.0.1", settings.EMAIL_PORT)
    smtp.start()
    cast.admin.post(CHANNELS, {"name": "mail", "kind": "email", "to": ["team@example.com"]}, expect=201)
    cast.admin.post(CHANNELS, {"name": "mail", "kind": "email", "to": ["team"]}, expect=400)
    happen(cast, title="Grüße\r\nBcc: x@example.com")
    run_jobs(pauses=False)
    smtp.stop()
    [envelope] = received
    assert envelope.rcpt_tos == ["team@example.com"]
    email = message_from_bytes(envelope.content, policy=policy.default)
    assert email["Subject"].strip() == "[Pawl] Review needed: Grüße Bcc: x@example.com"
    happen(cast)
    run_jobs(pauses=False)
    assert "mail server" in log(cast)[0]["attempts"][0]["error"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kind": "webhook", "url": "https://hooks.test/"}, "/secret"),
        ({"kind": "webhook", "url": "https://hooks.test/", "secret": "whsec_short"}, "secret"),
        ({"kind": "slack", "url": "file:///x"}, "https://"),
        ({"kind": "slack", "url": "https://hooks.test/", "to": ["a@example.com"]}, "/to"),
        ({"kind": "slack", "url": "https://hooks.test/", "events": ["everything"]}, "events"),
        ({"kind": "email", "to": ["a@example.com"]}, "EMAIL_URL"),
    ],
)
def test_a_bad_channel_is_refused_with_the_cause(cast, fields, cause):
    assert cause in cast.admin.post(CHANNELS, {"name": "n", **fields}, expect=400)["error"]["message"]
    assert not Channel.objects.exists()


def test_an_admin_of_some_projects_cannot_listen_to_the_rest(cast, stub):
    receiver = stub(dict)
    limited = cast.person(Role.ADMIN, project_ids=[cast.project.pk])
    everything = subscribe(cast.admin, receiver)
    own = subscribe(limited, receiver, projectId=str(cast.project.pk))
    happen(cast)
    limited.post(CHANNELS, {"name": "n", "kind": "slack", "url": receiver.url}, expect=403)
    limited.send("DELETE", f"{CHANNELS}/{everything['id']}", expect=404)
    assert [entry["channelId"] for entry in limited.get(DELIVERIES, expect=200)["data"]] == [own["id"]]


def test_the_url_and_secret_are_neither_shown_nor_stored_in_the_clear(cast, stub):
    channel = subscribe(cast.admin, stub(dict))
    cast.admin.post(f"{CHANNELS}/{channel['id']}/test", expect=202)
    run_jobs()
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM audit_channel")
        stored = cursor.fetchall()
    seen = json.dumps([stored, channel, log(cast), cast.admin.get("/v1/audit", expect=200)], default=str)
    assert SECRET not in seen
    assert "private-path" not in seen


def test_the_log_is_kept_for_thirty_days_and_listed_in_fixed_queries(cast, stub, django_assert_num_queries):
    subscribe(cast.admin, stub(dict))
    old = happen(cast)
    with CaptureQueriesContext(connection) as one_row:
        log(cast)
    queries = len(one_row)
    happen(cast), happen(cast)
    with django_assert_num_queries(queries):
        log(cast)
    Delivery.objects.filter(event=old).update(created_at=timezone.now() - timedelta(days=31))
    outbox.forget_old_deliveries()
    assert len(log(cast)) == 2


def test_there_is_a_limit_on_channels(cast, stub, monkeypatch):
    monkeypatch.setattr(channels, "MAX_CHANNELS", 1)
    receiver = stub(dict)
    channel = subscribe(cast.admin, receiver)
    again = {"name": "n", "kind": "slack", "url": receiver.url}
    cast.admin.post(CHANNELS, again, expect=409)
    cast.admin.send("DELETE", f"{CHANNELS}/{channel['id']}", expect=200)
    cast.admin.post(CHANNELS, again, expect=201)
