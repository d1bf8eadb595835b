"""A network namespace with only loopback. Peers report home or listen on every address, and fuzzers invent URLs."""

import os
import sys

import psutil

from benchmarks.harness.processes import program


def loopback_only() -> list[str]:
    """Put before a command. Without root it needs user namespaces, which some systems turn off."""
    as_user = [] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]
    return [program("unshare"), "--net", *as_user, "sh", "-c", f'{program("ip")} link set lo up && exec "$@"', "sh"]


def is_isolated() -> bool:
    return [name for name, interface in psutil.net_if_stats().items() if interface.isup] == ["lo"]


def isolate() -> None:
    """Starts this program again in a new namespace, unless it is in one."""
    if not is_isolated():
        command = [*loopback_only(), sys.executable, *sys.orig_argv[1:]]
        os.execv(command[0], command)
