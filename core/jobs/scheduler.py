"""Rings for jobs that have come due, or whose message or worker was lost."""

import logging
import threading
from datetime import timedelta

from django.db import Error, connections
from django.db.models import Q
from django.utils import timezone

from core.jobs.queue import STEPS, ring
from core.jobs.worker import claimable
from core.models import Job

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.5
RING_AGAIN_AFTER = timedelta(seconds=5)


def sweep() -> None:
    now = timezone.now()
    unheard = claimable().filter(Q(rung_at=None) | Q(rung_at__lt=now - RING_AGAIN_AFTER))
    for job_id in list(unheard.order_by("due_at").values_list("pk", flat=True)[:500]):
        Job.objects.filter(pk=job_id).update(rung_at=now)
        if not ring(job_id):
            return


def plan_periodic_jobs() -> None:
    jobs = [Job(name=step.name, key="") for step in STEPS.values() if step.is_periodic]
    Job.objects.bulk_create(jobs, ignore_conflicts=True)


def run(stop: threading.Event) -> None:
    planned = False
    while not stop.wait(TICK_SECONDS):
        try:
            if not planned:
                plan_periodic_jobs()
                planned = True
            sweep()
        except Error as error:
            logger.warning("The scheduler cannot reach the database: %s", error)
            connections.close_all()
