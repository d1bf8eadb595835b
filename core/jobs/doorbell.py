"""The Celery app and its one task."""

import logging

from celery import Celery
from django.db import InterfaceError, OperationalError, connections

from core.jobs import worker
from core.jobs.queue import ring
from core.jobs.turns import TURNS

logger = logging.getLogger(__name__)

app = Celery("pawl")
app.config_from_object("django.conf:settings", namespace="CELERY")


@app.task(name="pawl.look_for_work", ignore_result=True)  # type: ignore[untyped-decorator]
def look_for_work() -> None:
    try:
        work_off()
    except (OperationalError, InterfaceError) as error:
        logger.warning("Jobs wait for the database: %s", " ".join(str(error).split()))
    finally:
        connections.close_all()


def work_off() -> None:
    """Runs jobs until none is due. It calls for one more thread, which does the same."""
    from celery.worker import state

    has_called = False
    while state.should_stop is None:
        with TURNS.take() as job:
            if job is None:
                return
            if not has_called and worker.patiently(worker.claimable().exists):
                has_called = True
                ring()
            worker.run(job)
