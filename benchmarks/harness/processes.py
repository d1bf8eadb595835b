"""Starting, watching and ending programs."""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import httpx
import psutil

T = TypeVar("T")

CHECKOUT = Path(__file__).parents[2]


def find_program(name: str) -> str | None:
    """On PATH, or where Debian keeps PostgreSQL's server programs."""
    folders = [os.environ["PATH"], *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))]
    return shutil.which(name, path=os.pathsep.join(folders))


def program(name: str) -> str:
    if found := find_program(name):
        return found
    raise SystemExit(f"This needs the program {name}.")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for(condition: Callable[[], T | None], seconds: float = 60, every: float = 0.05) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting after {seconds:g} s.")
        time.sleep(every)
    return result


def answers(client: httpx.Client, path: str) -> bool:
    with suppress(httpx.TransportError):
        return client.get(path).is_success
    return False


class Process:
    """A program and all that it starts. It can be started again after it has ended."""

    def __init__(
        self, arguments: Sequence[object], log: Path, environment: Mapping[str, str] | None = None, **options: Any
    ) -> None:
        self.log, self._arguments = log, [str(argument) for argument in arguments]
        self._options = {"env": environment, "cwd": CHECKOUT, **options}
        self._running: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def is_ready(self) -> bool:
        return True

    def start(self) -> Self:
        with self.log.open("a") as log:
            self._running = subprocess.Popen(self._arguments, stdout=log, stderr=log, **self._options)
        try:
            wait_for(lambda: self.check_alive() and self.is_ready(), 180, every=0.02)
        except BaseException:
            self.kill()
            raise
        return self

    def check_alive(self) -> bool:
        if self._running is None or self._running.poll() is not None:
            raise RuntimeError(f"{' '.join(self._arguments)} has ended:\n{self.log.read_text()[-3000:]}")
        return True

    def family(self) -> list[psutil.Process]:
        if self._running is None or self._running.poll() is not None:
            return []
        first = psutil.Process(self._running.pid)
        return [first, *first.children(recursive=True)]

    def pss_mib(self) -> float:
        """Linux only. A page that several processes share counts once."""
        return float(sum(member.memory_full_info().pss for member in self.family()) / 2**20)

    def stop(self, signal: int = 15) -> None:
        family = self.family()
        if self._running and family:
            self._running.send_signal(signal)
            with suppress(subprocess.TimeoutExpired):
                self._running.wait(20)
        self._kill(family)

    def kill(self) -> None:
        self._kill(self.family())

    def _kill(self, family: list[psutil.Process]) -> None:
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        if self._running:
            self._running.wait()
        wait_for(lambda: all(map(_has_ended, family)), every=0.01)


def _has_ended(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or (process.status() == psutil.STATUS_ZOMBIE and process.num_threads() < 2)
    return True
