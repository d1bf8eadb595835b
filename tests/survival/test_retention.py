"""The tables that grow with traffic shrink again, and what a release rests on stays."""

from datetime import timedelta

import time_machine
from django.apps import apps
from django.utils import timezone

from core.jobs.queue import STEPS
from core.models import Job
from evaluations.models import Run
from tests.support.jobs import run_jobs
from tests.support.memories import Memories
from tests.support.release import AGENT

DAYS_KEPT = {"core.StoredAnswer": 7, "evaluations.Replay": 30, "audit.Delivery": 30, "memory.ReadReceipt": 90}


def left_after(days):
    with time_machine.travel(timezone.now() + timedelta(days=days)):
        for step in STEPS.values():
            if step.is_periodic:
                step("")
    return {table for table in DAYS_KEPT if apps.get_model(table).objects.exists()}


def test_traffic_is_kept_for_its_stated_time_and_evidence_for_good(release, cast, stub):
    channel = {"name": "Hook", "kind": "webhook", "url": stub(lambda _: {}).url, "secret": f"whsec_{'A' * 32}"}
    cast.admin.post("/v1/notification-channels", channel, expect=201)
    proposal, space = release.promoted(), Memories(cast)
    space.scenario("When does the shop open?", contains="nine")
    memory = space.live("The shop opens at nine.", "hours")
    space.search("When does the shop open?")
    run_jobs()
    run, explained = proposal["evaluation"]["evalRunId"], space.get(f"memory/{memory['memoryVersionId']}/explain")
    paths = [f"proposals/{proposal['id']}", f"eval-runs/{run}", f"eval-runs/{run}/cases", "audit"]
    paths += [f"evaluations/{explained['evaluation']['id']}", f"candidates/{memory['candidateId']}"]

    def evidence():
        return [{**space.get(path), "requestId": None, "nextCursor": None} for path in paths]

    before = evidence()
    for days in (6, 8, 29, 31, 89, 91, 3650):
        assert left_after(days) == {table for table, kept in DAYS_KEPT.items() if kept > days}
    assert evidence() == before
    assert not Job.objects.exists()


def test_runs_stay_unless_the_operator_limits_them_and_judged_ones_stay_even_then(release, cast, settings):
    runs = [cast.member.post("/v1/runs", {"agentId": AGENT, "input": 1, "output": 2}, expect=201) for _ in range(2)]
    cast.member.post("/v1/judgments", {"runId": runs[0]["id"], "item": {"key": "answer"}, "verdict": "no"}, expect=201)
    for limit, age, left in [(0, 3650, runs), (30, 29, runs), (30, 31, runs[:1])]:
        settings.PAWL_UNJUDGED_RUN_DAYS = limit
        left_after(age)
        assert {str(run.pk) for run in Run.objects.all()} == {run["id"] for run in left}
