"""Runs Pawl with two more processes: the example agent, and one that fills the workspace."""

import fcntl
import logging
import multiprocessing
import secrets
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.core.management import CommandError

from config import supervisor
from config.demo.actions import seed_action
from config.demo.environment import HOST
from config.demo.memories import NAMESPACE, seed_memories
from config.demo.releases import propose_changes
from config.demo.workspace import TEAMMATE, VISITOR, Workspace, open_workspace
from core.commands import migrate
from core.errors import PawlError
from core.tenancy import tenant_scope
from core.writes import locked
from examples.ticket_router.router import Router
from examples.ticket_router.server import RouterServer
from memory.models import Namespace
from registry.models import App

logger = logging.getLogger(__name__)

WELCOME = """
Pawl's demo is ready at {url}

  Username: {visitor}
  Password: {password}

A change to the ticket router is waiting in the inbox: read its evidence, approve it, then roll it back.
Nobody may approve their own change, so {teammate!r} has the same password.
The data is in {folder}; delete that folder to start over. Ctrl-C stops the demo.
"""


def launch(port: int) -> None:
    serve_pages = supervisor.web_part(HOST, port, workers=1)
    with (settings.PAWL_DATA_DIR / "demo.lock").open("w") as lock, RouterServer(Router.from_file()) as agent:
        try:
            fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            raise CommandError(f"A demo is running from {settings.PAWL_DATA_DIR} already. Stop it first.") from None
        _say("Starting the demo and evaluating its proposals...")
        migrate()
        password = secrets.token_hex(8)
        workspace = open_workspace(agent.url, password)
        agent.secret = workspace.runner_secret
        has_proposals = multiprocessing.get_context("fork").Semaphore(0)

        def web() -> None:
            # Whoever reaches the address finds the proposals there.
            with has_proposals:
                pass
            serve_pages()

        def fill() -> None:
            _add("proposals", propose_changes, workspace)
            _add("action", _propose_action, workspace)
            has_proposals.release()
            _welcome(port, password)
            # Last, since the first start downloads a model for them.
            _add("memories", _propose_memories, workspace)
            signal.pause()

        supervisor.serve(HOST, port, extra={"web": web, "example agent": agent.serve_forever, "set-up": fill})


def _propose_action(workspace: Workspace) -> None:
    with locked(workspace.bot.tenant_id):
        if not App.objects.exists():
            seed_action(workspace.bot, workspace.teammate)


def _propose_memories(workspace: Workspace) -> None:
    if not Namespace.objects.filter(name=NAMESPACE).exists():
        seed_memories(workspace.operator, workspace.bot, workspace.teammate)
        _say("The example memories have arrived too: one is live, one is waiting and one is quarantined.")


def _add(what: str, step: Callable[[Workspace], None], workspace: Workspace) -> None:
    """The demo runs without a part that cannot be made, and says why."""
    try:
        with tenant_scope(workspace.operator.tenant_id):
            step(workspace)
    except (PawlError, TimeoutError) as error:
        _say(f"The demo goes on without its example {what}: {error}")
    except Exception:
        logger.exception("The demo goes on without its example %s.", what)


def _welcome(port: int, password: str) -> None:
    while not _is_listening(port):
        time.sleep(0.05)
    place = {"url": settings.PAWL_PUBLIC_URL, "folder": settings.PAWL_DATA_DIR}
    _say(WELCOME.format(visitor=VISITOR, teammate=TEAMMATE, password=password, **place))


def _is_listening(port: int) -> bool:
    with suppress(OSError), socket.create_connection((HOST, port), timeout=1):
        return True
    return False


def _say(text: str) -> None:
    print(text, flush=True)
