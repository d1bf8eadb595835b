import asyncio
import threading
import time
from collections import Counter
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from core.models import Job
from evaluations.engine import dispatch, lanes, yielding
from evaluations.engine.slots import Slots
from evaluations.engine.yielding import Yielding
from evaluations.models import CaseAnswers, CaseResult, EvalRun, Lane, Lease, Replay
from evaluations.runners.fairness import Claim, fair_shares
from evaluations.runners.gate import Gate
from evaluations.services import comparisons
from evaluations.services.jobs import replay_lane
from evaluations.services.retention import remove_expired
from registry.models import Runner
from tests.evaluations.bench import by_skill
from tests.support.server import wait_for


@given(st.integers(1, 100), st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 40)), max_size=8))
def test_shares_use_the_whole_limit_and_favour_no_owner(limit, wants):
    claims = [Claim(str(number), owner, wanted) for number, (owner, wanted) in enumerate(wants)]
    shares, got, wanted = fair_shares(limit, claims), Counter(), Counter()
    for claim in claims:
        assert shares[claim.holder] <= claim.wanted
        got[claim.owner] += shares[claim.holder]
        wanted[claim.owner] += claim.wanted
    assert got.total() == min(limit, wanted.total())
    assert all(got[owner] >= max(got.values()) - 1 for owner in wanted if got[owner] < wanted[owner])


def test_a_gate_admits_up_to_its_size_and_loses_no_place_to_a_cancelled_waiter():
    async def scenario():
        gate, done = Gate(), asyncio.Event()

        async def enter():
            async with gate:
                await done.wait()

        tasks = [asyncio.create_task(enter()) for _ in range(5)]
        await asyncio.sleep(0)
        gate.resize(2)
        tasks[0].cancel()
        tasks[2].cancel()
        await asyncio.wait([tasks[0], tasks[2]])
        admitted = gate.in_flight
        done.set()
        await asyncio.wait(tasks)
        return admitted, gate.in_flight

    assert asyncio.run(scenario()) == (2, 0)


def test_a_second_run_gets_its_half_once_the_first_has_let_go_and_all_once_it_has_died(bench, stub):
    bench.runner(stub(by_skill), concurrency=8)
    first, second = (Slots(Runner.objects.get(), owner=name, holder=name) for name in "ab")

    def sizes_after(*renewing):
        for slots in renewing:
            slots.renew(8)
        return first.gate.size, second.gate.size

    assert sizes_after(first, second) == (8, 0)
    first.gate.in_flight = 7
    assert sizes_after(first, second) == (4, 1)
    first.gate.in_flight = 4
    assert sizes_after(first, second) == (4, 4)
    with time_machine.travel(timezone.now() + timedelta(seconds=16)):
        assert sizes_after(second)[1] == 8


def test_with_one_slot_the_holder_learns_that_another_waits_and_the_other_goes_next(bench, stub):
    bench.runner(stub(by_skill), concurrency=1)
    first, second = (Slots(Runner.objects.get(), owner=name, holder=name) for name in "ab")
    for slots in (first, second, first):
        slots.renew(1)
    assert first.is_short
    first.release(keep_place=False)
    second.release(keep_place=True)
    for slots in (first, second):
        slots.renew(1)
    assert (first.gate.size, second.gate.size) == (0, 1)


def test_a_wide_runner_is_split_in_lanes_that_together_count_each_case_once(bench, stub):
    server = bench.runner(stub(by_skill), concurrency=96)
    bench.cases(100)
    run = bench.compare()
    assert [(len(lane.positions), lane.width) for lane in run.lanes.order_by("number")] == [
        (34, 32),
        (33, 32),
        (33, 32),
    ]
    assert (run.done, run.results.count(), len(server.calls)) == (100, 100, 200)


def test_a_run_cut_into_many_pieces_pays_for_each_call_once_and_does_not_repeat_its_failures(bench, stub, monkeypatch):
    def slowly(body):
        time.sleep(0.005)
        return (422, {}) if body["input"] == 3 else by_skill(body)

    pieces, replay = [], lanes._Piece.replay
    monkeypatch.setattr(lanes._Piece, "replay", lambda piece: pieces.append(1) or replay(piece))
    monkeypatch.setattr(yielding, "LONGEST_PIECE_SECONDS", 0)
    monkeypatch.setattr(dispatch, "TURN_SECONDS", 0.01)
    server = bench.runner(stub(slowly), concurrency=1)
    bench.cases(5)
    run = bench.compare(repetitions=4)
    assert (run.status, run.done, run.calls, len(server.calls)) == ("completed", 5, 40, 40)
    assert len(pieces) > 5


def test_a_worker_that_outlasts_its_lease_counts_no_case_twice(bench, stub, monkeypatch):
    bench.runner(stub(by_skill))
    bench.cases(10)
    run, save = bench.start(), lanes._Piece._save

    def after_another_worker(piece, answered):
        monkeypatch.setattr(lanes._Piece, "_save", save)
        lanes._Piece(run, run.lanes.get()).replay()
        save(piece, answered)

    monkeypatch.setattr(lanes._Piece, "_save", after_another_worker)
    run = bench.finish(run)
    assert replay_lane(f"{run.pk}:0") is None
    assert (run.done, CaseAnswers.objects.count(), run.summary["cases"]) == (10, 10, 10)


def test_a_crash_repeats_none_of_the_calls_that_were_stored(bench, stub, monkeypatch):
    server = bench.runner(stub(by_skill))
    bench.cases(200)
    run = bench.start()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(lanes._Piece, "_save", lambda *_: 1 / 0)
        replay_lane(f"{run.pk}:0")
    assert Replay.objects.exists()
    assert bench.finish(run).done == 200
    assert 400 <= len(server.calls) <= 408


def test_cancelling_stops_a_run_that_is_under_way(bench, stub, monkeypatch):
    server = bench.runner(stub(by_skill))
    bench.cases(500)
    run, save = bench.start(), lanes._Piece._save

    def then_cancel(piece, answered):
        monkeypatch.setattr(lanes._Piece, "_save", save)
        save(piece, answered)
        comparisons.cancel(bench.api.actor, run)

    monkeypatch.setattr(lanes._Piece, "_save", then_cancel)
    run = bench.finish(run)
    assert (run.status, run.summary) == ("cancelled", None)
    assert run.calls == len(server.calls) < 1000


def test_a_cancelled_run_hangs_up_on_an_agent_that_never_answers(bench, stub, monkeypatch):
    released = threading.Event()
    bench.runner(stub(lambda body: released.wait()))
    bench.cases(1)
    run = bench.start()
    monkeypatch.setattr(lanes, "GRACE_SECONDS", 0)
    monkeypatch.setattr(lanes._Piece, "_save", lambda *_: comparisons.cancel(bench.api.actor, run))
    assert (bench.finish(run).status, Lease.objects.count()) == ("cancelled", 0)
    released.set()


def test_a_lane_gives_way_only_to_work_that_has_no_thread(cast):
    def job(key, running=False):
        now = timezone.now()
        leased_until = now + timedelta(minutes=1) if running else None
        Job.objects.create(name="any", key=key, due_at=now - timedelta(seconds=1), leased_until=leased_until)

    job("large:0", running=True)
    job("large:1")
    lane = Yielding("large:0")
    lane._started -= 3
    assert not lane.now(is_short_of_slots=False) and not Yielding("large:1").before_starting()
    job("small:0")
    assert lane.now(is_short_of_slots=False) and Yielding("large:1").before_starting()
    assert not lane.before_starting() and not Yielding("small:0").before_starting()


def test_old_replays_and_case_rows_go_unless_something_rests_on_them(bench, stub):
    bench.runner(stub(by_skill))
    bench.cases(10)
    forgotten, rescored = bench.compare("1.0.2"), bench.compare()
    cited = bench.finish(comparisons.rescore(bench.api.actor, rescored))
    promotion = {"version": "1.0.1", "scope": {"kind": "tenant"}, "evalRunId": str(cited.pk)}
    assert bench.api.post("/v1/agents/solver/promotions", promotion).status_code < 300
    remove_expired()
    assert Replay.objects.count() == 30
    with time_machine.travel(timezone.now() + timedelta(days=91)):
        remove_expired()
    assert not Replay.objects.exists()
    assert {row.run_id for row in CaseResult.objects.all()} == {rescored.pk, cited.pk}
    assert {row.run_id for model in (CaseAnswers, Lane) for row in model.objects.all()} == {rescored.pk}
    assert EvalRun.objects.get(pk=forgotten.pk).summary == forgotten.summary
    bench.api.post(f"/v1/eval-runs/{forgotten.pk}/rescore", expect=409)


def test_no_release_can_rest_on_a_comparison_whose_cases_are_gone(bench, stub):
    bench.runner(stub(by_skill))
    bench.cases(10)
    promotion = {"version": "1.0.1", "scope": {"kind": "tenant"}, "evalRunId": str(bench.compare().pk)}
    with time_machine.travel(timezone.now() + timedelta(days=91)):
        remove_expired()
    checks = bench.api.post("/v1/agents/solver/promotions", promotion, expect=422)["error"]["details"]["checks"]
    assert [check["name"] for check in checks if not check["passed"]] == ["comparison.cases"]


def test_a_removal_of_case_rows_that_was_cut_off_is_finished_by_the_next(bench, stub, monkeypatch):
    monkeypatch.setattr("core.writes.REMOVED_AT_ONCE", 3)
    bench.runner(stub(by_skill))
    bench.cases(10)
    EvalRun.objects.filter(pk=bench.compare().pk).update(cases_removed=True)
    remove_expired()
    assert not any(model.objects.exists() for model in (CaseResult, CaseAnswers, Lane))


def test_runs_on_a_real_worker_keep_within_the_runners_limit_together(server, stub):
    lock, in_flight = threading.Lock(), Counter()

    def answer(body):
        with lock:
            in_flight["now"] += 1
            in_flight["most"] = max(in_flight.values())
        time.sleep(0.05)
        with lock:
            in_flight["now"] -= 1
        return {"output": "yes"}

    admin = server.workspace(people=("admin",)).admin
    admin.post(
        "/v1/agents", json={"id": "a", "version": "1.0.0", "name": "A", "instructions": "Go."}
    ).raise_for_status()
    admin.put("/v1/agents/a/runner", json={"kind": "http", "url": stub(answer).url, "concurrency": 40})
    for name in "xyz":
        cases = [{"input": number, "expected": "yes"} for number in range(300)]
        admin.post(f"/v1/eval-suites/{name}/versions/from-cases", json={"cases": cases}).raise_for_status()
    for name in "xyz":
        admin.post(f"/v1/eval-suites/{name}/runs", json={"agentRef": {"agentId": "a"}}).raise_for_status()
    wait_for(lambda: len(admin.get("/v1/eval-runs?status=completed").json()["data"]) == 3)
    assert [(run["calls"], run["progress"]["done"]) for run in admin.get("/v1/eval-runs").json()["data"]] == [
        (300, 300)
    ] * 3
    assert 1 < in_flight["most"] <= 40
