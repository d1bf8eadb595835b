"""The Celery app and its one task."""

import logging

from celery import Celery
from django.db import InterfaceError, OperationalError, connections

from core.jobs import worker

logger = logging.getLogger(__name__)

app = Celery("pawl")
app.config_from_object("django.conf:settings", namespace="CELERY")


@app.task(name="pawl.run_job", ignore_result=True)  # type: ignore[untyped-decorator]
def run_job(job_id: int) -> None:
    try:
        worker.run(job_id)
    except (OperationalError, InterfaceError) as error:
        logger.warning("Job %s waits for the database: %s", job_id, " ".join(str(error).split()))
    finally:
        connections.close_all()
