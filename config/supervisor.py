"""Runs Pawl's processes together, and starts again any that dies."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from importlib import import_module
from multiprocessing.process import BaseProcess

from django.conf import settings
from django.core.management import CommandError
from django.db import connections

from config import processes
from config.environment import public_url, remember_address
from core.commands import migrate

logger = logging.getLogger(__name__)

GRACE_SECONDS = 8
DEFAULT_WEB_WORKERS = min(2, os.cpu_count() or 1)


def serve(
    host: str, port: int, workers: int = DEFAULT_WEB_WORKERS, extra: Mapping[str, Callable[[], None]] | None = None
) -> None:
    """Returns after SIGTERM or Ctrl-C. `extra` names more processes to keep running."""
    web = web_part(host, port, workers)
    remember_address(settings.PAWL_DATA_DIR, host, port)
    settings.PAWL_PUBLIC_URL = public_url(settings.PAWL_DATA_DIR)
    migrate()
    supervise({"web": web, "worker": processes.worker, "scheduler": processes.scheduler, **(extra or {})})


def web_part(host: str, port: int, workers: int) -> Callable[[], None]:
    """The web server shares its port with whoever else asks, so a second Pawl on it must be caught here."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server(address, family=family).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}") from error
    return partial(processes.web, host, str(address[0]), port, workers)


def supervise(parts: Mapping[str, Callable[[], None]]) -> None:
    # Loaded once and then forked: the children start at once and share these pages.
    for module in ("config.wsgi", "config.urls"):
        import_module(module)
    # Celery loads most of itself on first use, in every process that sends a message.
    import_module("core.jobs.doorbell").app.amqp  # noqa: B018
    connections.close_all()
    gc.freeze()
    stop = processes.stop_signal()
    running = {name: _start(name, part) for name, part in parts.items()}
    while not stop.wait(1):
        for name, process in running.items():
            if not process.is_alive():
                logger.warning("The %s stopped with code %s; starting it again.", name, process.exitcode)
                _kill_group(process)
                running[name] = _start(name, parts[name])
    for process in running.values():
        process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for process in running.values():
        process.join(max(0, deadline - time.monotonic()))
        _kill_group(process)


def _start(name: str, part: Callable[[], None]) -> BaseProcess:
    process = multiprocessing.get_context("fork").Process(target=_run_child, args=(part, os.getpid()), name=name)
    process.start()
    return process


def _run_child(part: Callable[[], None], supervisor: int) -> None:
    # A group of its own, so that the web server's workers can be ended with it.
    os.setpgid(0, 0)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)

    def end_with_supervisor() -> None:
        while os.getppid() == supervisor:
            time.sleep(0.2)
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=end_with_supervisor, daemon=True).start()
    part()


def _kill_group(process: BaseProcess) -> None:
    with suppress(ProcessLookupError, PermissionError):
        if process.pid:
            os.killpg(process.pid, signal.SIGKILL)
