"""The three kinds of process that make up a running Pawl."""

import signal
import threading
import warnings
from typing import Any

from django.conf import settings

from core.web_threads import WEB_THREADS


def web(host: str, address: str, port: int, workers: int) -> None:
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels
    from granian.server.mp import WorkerProcess

    # Spawned workers would each load Pawl again, which doubles the time to start and the memory.
    WorkerProcess._spawn_method = "fork"
    settings.ALLOWED_HOSTS.append(host)
    Granian(
        "config.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=WEB_THREADS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    ).serve()


def worker() -> None:
    from core.jobs.doorbell import app

    # Celery warns about root because of pickled messages; Pawl's are empty.
    warnings.filterwarnings("ignore", "You're running the worker with superuser")
    app.Worker(
        pool_cls="core.jobs.threads:Threads",
        concurrency=settings.PAWL_WORKER_THREADS,
        quiet=True,
        loglevel=settings.LOGGING["root"]["level"],
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
        redirect_stdouts=False,
    ).start()


def scheduler() -> None:
    from core.jobs.scheduler import run

    run(stop_signal())


def stop_signal() -> threading.Event:
    """Set on SIGTERM or Ctrl-C."""
    stop = threading.Event()

    def handle(*_: Any) -> None:
        # Not set from the handler itself, which may have interrupted a wait that holds the event's lock.
        threading.Thread(target=stop.set).start()

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, handle)
    return stop
