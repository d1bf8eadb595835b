import os
import subprocess
import sys
import threading
from pathlib import Path

import pawl_client
import pytest
from pawl_client import Pawl, PawlError, Unavailable, WaitTimeout, recorder, steps

RECORDED = (201, {"id": "run", "items": [{"key": "answer"}]}, {})


def in_turn(*answers):
    remaining = iter(answers)
    return lambda _: next(remaining)


def test_a_retry_repeats_the_idempotency_key(pawl, scripted):
    scripted.answer = in_turn(None, (503, b"", {}), (201, {"id": "judgment"}, {}))
    assert pawl.judge("run", "no", correction=None) == "judgment"
    assert len({request.headers["Idempotency-Key"] for request in scripted.received}) == 1
    assert scripted.received[2].body == {"runId": "run", "item": {"key": "answer"}, "verdict": "no", "correction": None}


def test_retry_after_sets_the_pause(pawl, scripted, monkeypatch):
    pauses = []
    monkeypatch.setattr(steps, "LONGEST_PAUSE", 30)
    monkeypatch.setattr(steps.time, "sleep", pauses.append)
    scripted.answer = in_turn((429, b"", {"Retry-After": "2"}), (200, {"status": "pending"}, {}))
    pawl.decision("id")
    assert pauses == [2]


def test_recording_returns_before_the_server_answers_and_sends_the_values_of_that_moment(pawl, scripted):
    released = threading.Event()
    scripted.answer = lambda _: released.wait() and RECORDED
    output = {"queue": "billing"}
    future = pawl.record_run("bot", None, output, segments={"company": "acme"})
    output["queue"] = "changed"
    assert not pawl.flush(timeout=0)
    released.set()
    assert future.result().items[0].key == "answer"
    assert scripted.received[0].body == {
        "agentId": "bot",
        "input": None,
        "output": {"queue": "billing"},
        "segments": [{"key": "company", "value": "acme"}],
    }


def test_a_full_queue_drops_the_run_and_says_so(pawl, scripted, monkeypatch, caplog):
    monkeypatch.setattr(recorder, "MOST_WAITING", 1)
    released = threading.Event()
    scripted.answer = lambda _: released.wait() and RECORDED
    kept, dropped = pawl.record_run("bot", 1, 1), pawl.record_run("bot", 2, 2)
    released.set()
    assert kept.result().id == "run"
    assert isinstance(dropped.exception(), Unavailable)
    assert "A run was not recorded" in caplog.text


def test_a_script_that_just_ends_still_sends_its_runs_and_never_loads_django(scripted):
    scripted.answer = lambda _: RECORDED
    script = (
        "import sys, pawl_client; pawl = pawl_client.Pawl(); assert 'django' not in sys.modules\n"
        "for n in range(20): pawl.record_run('bot', n, n)"
    )
    settings = {"PAWL_URL": scripted.url, "PAWL_TOKEN": "t", "PYTHONPATH": str(Path(pawl_client.__file__).parents[1])}
    subprocess.run([sys.executable, "-c", script], env=os.environ | settings, check=True)
    assert sorted(request.body["input"] for request in scripted.received) == list(range(20))


def test_waiting_for_a_decision_outlasts_an_outage(pawl, scripted):
    rejected = (200, {"status": "rejected", "note": "Too much."}, {})
    scripted.answer = in_turn((200, {"status": "pending"}, {}), None, None, None, rejected)
    decision = pawl.wait_for_decision("id")
    assert (decision.approved, decision.note) == (False, "Too much.")


def test_waiting_ends_at_the_deadline(pawl, scripted):
    scripted.answer = lambda _: (200, {"status": "pending"}, {})
    with pytest.raises(WaitTimeout, match="No decision within 0 seconds"):
        pawl.wait_for_decision("id", timeout=0)


def test_an_id_cannot_steer_a_call_to_another_route(pawl, scripted):
    scripted.answer = lambda _: (200, {"status": "pending"}, {})
    pawl.decision("a/approve?")
    assert scripted.received[0].path == "/api/proposals/a%2Fapprove%3F/decision"
    with pytest.raises(PawlError, match="only dots"):
        pawl.decision("..")


@pytest.mark.parametrize(("url", "token", "cause"), [("pawl.test", "t", "http://"), (None, "a\nb", "PAWL_TOKEN")])
def test_a_bad_setting_is_named(url, token, cause):
    with pytest.raises(PawlError, match=cause):
        Pawl(url, token)
