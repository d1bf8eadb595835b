"""The Celery app and its one task."""

from celery import Celery
from django.db import connections

from core.jobs import worker

app = Celery("pawl")
app.config_from_object("django.conf:settings", namespace="CELERY")


@app.task(name="pawl.run_job", ignore_result=True)  # type: ignore[untyped-decorator]
def run_job(job_id: int) -> None:
    try:
        worker.run(job_id)
    finally:
        connections.close_all()
