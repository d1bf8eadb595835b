import asyncio
import multiprocessing
import threading
import time
from types import SimpleNamespace

import pytest
from pawl_client import AsyncPawl, Pawl, PawlError, Unavailable, cache


def serving(version):
    def answer(request):
        if request.headers.get("If-None-Match") == f'"{version}"':
            return 304, b"", {}
        body = {"agentId": "bot", "version": version, "instructions": "Hi", "settings": {}, "addedLater": 1}
        return 200, body, {"ETag": f'"{version}"'}

    return answer


def eventually(condition):
    while not condition():
        time.sleep(0.01)


@pytest.fixture
def age(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(cache, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    return lambda: clock.__setitem__(0, clock[0] + 2001)


def test_each_scope_is_fetched_once_and_keeps_its_segment_order(pawl, scripted):
    scripted.answer = serving("1")
    for _ in range(3):
        pawl.live("bot")
        pawl.live("bot", project_id="p", segments={"team": "a&b", "company": "c"})
    assert [request.path for request in scripted.received] == [
        "/v1/agents/bot/live",
        "/v1/agents/bot/live?projectId=p&segment=team%3Aa%26b&segment=company%3Ac",
    ]


def test_the_background_thread_revalidates_by_etag_and_picks_up_a_change(scripted):
    scripted.answer = serving("2")
    with Pawl(scripted.url, "token", refresh_seconds=0.02) as pawl:
        pawl.live("bot")
        scripted.answer = serving("1")
        eventually(lambda: scripted.received[-1].headers["If-None-Match"] == '"1"')
        assert pawl.live("bot").version == "1"


def test_a_scope_left_unread_is_checked_before_it_is_served(pawl, scripted, age):
    scripted.answer = serving("2")
    pawl.live("bot")
    scripted.answer = serving("1")
    age()
    assert pawl.live("bot").version == "1"


@pytest.mark.parametrize("outage", [None, (503, b"", {}), (429, b"", {}), (200, b"<html>Proxy</html>", {})])
def test_an_outage_serves_the_last_answer_without_asking_each_time_and_then_recovers(pawl, scripted, age, outage):
    scripted.answer = serving("1")
    pawl.live("bot")
    scripted.answer = lambda _: outage
    age()
    assert [pawl.live("bot").version for _ in range(5)] == ["1"] * 5
    assert len(scripted.received) == 2
    scripted.answer = serving("2")
    age()
    assert pawl.live("bot").version == "2"


def test_a_server_that_hangs_delays_one_reader_and_not_one_for_each_scope(pawl, scripted, age, monkeypatch):
    monkeypatch.setattr(cache, "REVALIDATION_TIMEOUT", 0.2)
    scripted.answer = serving("1")
    scopes = [{"company": name} for name in "abc"]
    for scope in scopes:
        pawl.live("bot", segments=scope)
    released = threading.Event()
    scripted.answer = lambda _: released.wait() and None
    age()
    assert [pawl.live("bot", segments=scope).version for scope in scopes] == ["1"] * 3
    released.set()
    assert len(scripted.received) <= 4


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_refusal_is_not_an_outage(pawl, scripted, age, status):
    scripted.answer = serving("1")
    pawl.live("bot")
    scripted.answer = lambda _: (status, {"error": {"code": "no", "message": "Refused."}}, {"X-Request-Id": "r1"})
    age()
    for _ in range(2):
        with pytest.raises(PawlError, match="Refused") as refusal:
            pawl.live("bot")
    assert (refusal.value.status, refusal.value.code, refusal.value.request_id) == (status, "no", "r1")


def test_an_outage_with_nothing_cached_raises(pawl, scripted):
    scripted.answer = lambda _: None
    with pytest.raises(Unavailable, match="Cannot reach Pawl"):
        pawl.live("bot")


def test_the_scope_read_longest_ago_makes_room(pawl, scripted, monkeypatch):
    monkeypatch.setattr(cache, "MOST_SCOPES", 2)
    scripted.answer = serving("1")
    for agent in "abacab":
        pawl.live(agent)
    assert [request.path.split("/")[3] for request in scripted.received] == list("abcb")


def test_only_the_scopes_read_last_are_refreshed_unasked(scripted, monkeypatch):
    monkeypatch.setattr(cache, "REFRESHED_SCOPES", 2)
    scripted.answer = serving("1")
    with Pawl(scripted.url, "token", refresh_seconds=0.02) as pawl:
        for user in "abcde":
            pawl.live("bot", segments={"user": user})
        settled = len(scripted.received) + 2
        eventually(lambda: len(scripted.received) > settled + 10)
    assert {request.path[-1] for request in scripted.received[settled:]} == {"d", "e"}


def test_the_async_client_has_the_same_operations_and_cache(scripted):
    scripted.answer = serving("1")

    async def read_twice():
        async with AsyncPawl(scripted.url, "token") as pawl:
            return [(await pawl.live("bot")).version for _ in range(2)]

    assert asyncio.run(read_twice()) == ["1", "1"]
    assert len(scripted.received) == 1
    assert {name for name in dir(Pawl) if name[0] != "_"} == {name for name in dir(AsyncPawl) if name[0] != "_"}


def test_a_forked_worker_records_runs_and_keeps_the_cached_answer(pawl, scripted):
    scripted.answer = serving("1")
    pawl.live("bot")
    scripted.answer = lambda _: (201, {"id": "run", "items": []}, {})
    pawl.record_run("bot", "in", "parent").result()
    worker = multiprocessing.get_context("fork").Process(
        target=lambda: pawl.record_run("bot", "in", "child", version=pawl.live("bot").version).result(30)
    )
    worker.start()
    worker.join()
    assert scripted.received[-1].body == {"agentId": "bot", "agentVersion": "1", "input": "in", "output": "child"}
