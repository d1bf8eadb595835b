from standardwebhooks import Webhook

from audit.models import Channel, Delivery
from audit.models.notifications import EVENT_TYPES
from tests.support.jobs import run_jobs

PAGE = "/settings/notifications/"


def test_an_admin_adds_tests_retries_pauses_and_removes_a_webhook(cast, stub):
    browser, receiver = cast.admin.browser(), stub(lambda _: (500, {}))
    secret = browser.get(f"{PAGE}add/webhook/").context["form"]["secret"].value()
    fields = {
        "name": "<b>ops",
        "url": receiver.url,
        "secret": secret,
        "events": EVENT_TYPES,
        "project": cast.project.pk,
    }
    browser.post(f"{PAGE}add/webhook/", fields)
    channel = f"{PAGE}{Channel.objects.get().pk}/"
    browser.post(channel, {"action": "test"})
    run_jobs(pauses=False)
    text = browser.get(PAGE).text
    assert "answered 500" in text and "&lt;b&gt;ops" in text and secret not in text
    receiver.answer = dict
    browser.post(f"{PAGE}deliveries/{Delivery.objects.get().pk}/retry/")
    run_jobs()
    _, headers, body = receiver.raw_calls[1]
    assert Webhook(secret).verify(body, headers)["type"] == "test"
    browser.post(channel, {"action": "pause"})
    assert "Resume" in browser.get(PAGE).text
    browser.post(channel, {"action": "remove"})
    assert "Nobody is notified yet" in browser.get(PAGE).text


def test_a_refusal_keeps_what_was_typed(cast, settings):
    settings.PAWL_SENDS_EMAIL = True
    fields = {"name": "team", "to": "a@example.com; nobody", "events": EVENT_TYPES}
    answer = cast.admin.browser().post(f"{PAGE}add/email/", fields)
    assert answer.status_code == 400
    assert "is not an email address" in answer.text and "a@example.com; nobody" in answer.text


def test_it_is_for_admins(cast):
    assert cast.reviewer.browser().get(PAGE).status_code == 403
