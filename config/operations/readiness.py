"""Whether this installation can take a change all the way: database, broker and worker."""

import logging
import os
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.db.models import F
from django.utils import timezone

from core.models import Job

logger = logging.getLogger(__name__)

HEARTBEAT = "config.heartbeat"
HEARTBEAT_EVERY = timedelta(seconds=10)
SILENT_FOR_AT_MOST = timedelta(seconds=60)


def worker_silence() -> timedelta | None:
    """The time since a job last went from the scheduler through the broker to a worker; None if none ever has."""
    # Finishing the heartbeat makes it due one period later, so its row says when that was.
    beats = Job.objects.filter(name=HEARTBEAT, due_at__gte=F("created_at") + HEARTBEAT_EVERY)
    due_at = beats.values_list("due_at", flat=True).first()
    return None if due_at is None else timezone.now() - (due_at - HEARTBEAT_EVERY)


def _database() -> bool:
    # A kept connection may have died while idle, which says nothing about the database now.
    if connection.connection is not None and not connection.is_usable():
        connection.close()
    Job.objects.exists()
    return True


def _broker() -> bool:
    if folder := settings.CELERY_BROKER_TRANSPORT_OPTIONS.get("data_folder_out"):
        return os.access(folder, os.W_OK)
    from redis import Redis

    with Redis.from_url(settings.CELERY_BROKER_URL, socket_connect_timeout=1, socket_timeout=1, retry=None) as redis:
        return bool(redis.ping())


def _worker() -> bool:
    silence = worker_silence()
    return silence is not None and silence < SILENT_FOR_AT_MOST


def _passes(name: str, check: Callable[[], bool]) -> bool:
    try:
        return check()
    except Exception as error:
        logger.warning("The %s is not ready: %s", name, error)
        return False


def checks() -> dict[str, bool]:
    database = _passes("database", _database)
    return {
        "database": database,
        "broker": _passes("broker", _broker),
        "worker": database and _passes("worker", _worker),
    }
