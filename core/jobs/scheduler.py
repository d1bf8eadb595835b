"""Rings while any job is due: one whose time has come, or whose message or worker was lost."""

import logging
import threading

from django.db import Error, connections

from core.jobs.queue import STEPS, ring
from core.jobs.worker import claimable
from core.models import Job

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.5


def sweep() -> None:
    if claimable().exists():
        ring()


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
