import threading
from contextlib import ExitStack
from datetime import timedelta
from functools import partial

import pytest
import time_machine
from django.db import OperationalError, connection, transaction
from django.utils import timezone
from kombu import Connection

from core.jobs import Again, doorbell, enqueue, job, periodic, queue, scheduler, worker
from core.jobs.folder_broker import Transport
from core.jobs.threads import Threads
from core.jobs.turns import Turns
from core.models import Job
from core.tenancy import current_tenant_id, tenant_scope
from tests.support.jobs import run_jobs, run_piece


@pytest.fixture(autouse=True)
def _own_steps(cast):
    before = dict(queue.STEPS)
    queue.STEPS.clear()
    Job.objects.all().delete()
    yield
    queue.STEPS.clear()
    queue.STEPS.update(before)


@pytest.fixture
def rung(monkeypatch):
    rings = []
    for module in (scheduler, doorbell):
        monkeypatch.setattr(module, "ring", lambda: rings.append(1))
    return rings


def later(seconds):
    return time_machine.travel(timezone.now() + timedelta(seconds=seconds))


def test_a_job_runs_piece_by_piece_in_its_tenant_and_then_goes(cast):
    seen = []
    step = job("count")(lambda key: seen.append((key, current_tenant_id())) or (Again() if len(seen) < 3 else None))
    enqueue(step, "a")
    enqueue(step, "a")
    run_jobs()
    assert seen == [("a", cast.tenant.pk)] * 3
    assert not Job.objects.exists()


def test_a_job_is_owed_only_if_its_cause_commits():
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        enqueue(job("never")(print), "a")
        raise ZeroDivisionError
    assert not Job.objects.exists()


def test_a_request_made_while_the_job_runs_is_not_lost():
    runs = []

    @job("busy")
    def step(key):
        runs.append(key)
        if len(runs) == 1:
            enqueue(step, key)

    enqueue(step, "a")
    run_jobs()
    assert runs == ["a", "a"]


def test_a_second_delivery_does_nothing_while_the_lease_holds():
    runs = []
    enqueue(job("slow")(lambda key: runs.append(key) or run_piece(Job.objects.get())), "a")
    run_jobs()
    assert runs == ["a"]


def test_the_sweep_rings_again_for_a_lost_message_and_a_dead_worker(rung):
    for key in range(3):
        enqueue(job("lost")(print), key, after=10)
    scheduler.sweep()
    assert rung == []
    with later(11):
        scheduler.sweep()
    Job.objects.update(leased_until=timezone.now() + timedelta(seconds=40))
    with later(30):
        scheduler.sweep()
    assert len(rung) == 1
    with later(41):
        scheduler.sweep()
    assert len(rung) == 2


def test_a_backlog_delays_neither_another_tenant_nor_other_work(outsider, rung):
    ran = []
    screen, deliver = job("screen")(ran.append), job("deliver")(ran.append)
    for number in range(20):
        enqueue(screen, f"backlog {number}")
    enqueue(deliver, "other work")
    with tenant_scope(outsider.actor.tenant_id):
        enqueue(screen, "other tenant")
    doorbell.work_off()
    assert {"other work", "other tenant"} < set(ran[:3])
    assert [key for key in ran if key.startswith("backlog")] == [f"backlog {number}" for number in range(20)]
    assert len(rung) == 1


@pytest.mark.parametrize(
    ("threads", "gives_way", "taken"), [(8, False, [4, 2]), (2, False, [1, 1]), (1, False, [1, 0]), (8, True, [8, 0])]
)
def test_slow_jobs_leave_threads_for_others_unless_they_give_way(settings, threads, gives_way, taken):
    settings.PAWL_WORKER_THREADS, turns, names = threads, Turns(), []
    with ExitStack() as running:
        for name in ("first", "second"):
            for key in range(10):
                enqueue(job(name, gives_way=gives_way)(print), key)
            while len(names) < threads and (claimed := running.enter_context(turns.take())):
                names.append(claimed.name)
        wanting = set(turns.wanting_a_thread().values_list("name", flat=True))
    assert [names.count("first"), names.count("second")] == taken
    assert wanting == {"first", "second"} - set([] if gives_way else names)


def test_rings_that_nobody_answers_do_not_pile_up_in_the_folder(tmp_path):
    folders = dict.fromkeys(["data_folder_in", "data_folder_out", "control_folder"], str(tmp_path))
    with Connection("filesystem://localhost", transport=Transport, transport_options=folders) as broker:
        bell = broker.SimpleQueue("bell")
        for _ in range(2):
            for _ in range(5):
                bell.put("look")
            assert bell.qsize() == 1
            bell.get(timeout=5).ack()


def test_a_job_that_keeps_failing_is_given_up_and_its_owner_told():
    told = []
    enqueue(job("broken", on_give_up=lambda key, error: told.append(error))(lambda key: 1 / 0), "a")
    for attempt in range(worker.MAX_FAILURES + 2):
        with later(60 * attempt):
            run_piece(Job.objects.get())
    assert Job.objects.get().failures == worker.MAX_FAILURES
    assert len(told) == 1
    assert "ZeroDivisionError" in told[0]


def test_a_job_under_which_the_worker_dies_time_after_time_is_given_up():
    ran, told = [], []
    enqueue(job("fatal", on_give_up=lambda key, error: told.append(error))(lambda key: ran.append(key) or Again()), "a")
    for deaths in (worker.MAX_STARTS - 1, worker.MAX_STARTS - 1, worker.MAX_STARTS):
        for _ in range(deaths):
            assert worker.claim(Job.objects.get().pk)
            Job.objects.update(leased_until=timezone.now())
        run_piece(Job.objects.get())
    assert (len(ran), len(told), worker.claimable().exists()) == (2, 1, False)
    assert "worker died" in Job.objects.exclude(given_up_at=None).get().last_error


def test_a_job_that_loses_the_database_is_free_to_go_on_at_once_and_has_not_failed(monkeypatch):
    @job("interrupted")
    def step(key):
        monkeypatch.setattr(connection, "is_usable", lambda: False)
        raise OperationalError("server closed the connection unexpectedly")

    enqueue(step, "a")
    run_piece(Job.objects.get())
    assert worker.claimable().get().failures == 0


def test_a_worker_reads_no_message_until_it_has_a_thread_for_it():
    pool, may_end = Threads(2), threading.Event()
    take_message = partial(pool.on_apply, may_end.wait, (10,), {}, callback=id)
    take_message()
    reader = threading.Thread(target=take_message)
    reader.start()
    reader.join(0.2)
    was_held = reader.is_alive()
    may_end.set()
    reader.join()
    assert was_held


def test_a_periodic_job_visits_every_tenant_once_a_period(cast, outsider):
    visited = []
    periodic("tidy", timedelta(hours=1))(lambda: visited.append(current_tenant_id()))
    for _ in range(2):
        scheduler.plan_periodic_jobs()
        run_piece(Job.objects.get())
    assert sorted(visited) == sorted([cast.tenant.pk, outsider.actor.tenant_id])
