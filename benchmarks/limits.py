"""Tries each stated limit on a real server whose processes may each take 2 GiB, and waits 30 s at most. Linux only.

An input that stays within every limit, but is built to be costly, may be taken or refused.

python -m benchmarks.limits
"""

import argparse
import resource
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import httpx

from benchmarks.harness.pawl import Pawl
from benchmarks.harness.report import heading, row, scratch_folder
from benchmarks.harness.stub import Stub
from benchmarks.oversized import SETTINGS, Requests

CAP_BYTES = 2 * 2**30


@dataclass(frozen=True)
class Tried:
    name: str
    answer: str
    is_right: bool
    seconds: float
    grew_mib: float


def _peak_mib(pid: int) -> float:
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) / 1024


def try_all(folder: Path, only: str = "") -> Iterator[Tried]:
    pawl = Pawl(folder, **SETTINGS)
    with Stub(folder) as stub, pawl.server("--workers", "1") as server:
        for name, wanted, send in Requests(pawl, stub).all():
            if only not in name:
                continue
            family = server.family()
            for process in family:
                process.rlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
                # Sets the peak back to what it holds now.
                Path(f"/proc/{process.pid}/clear_refs").write_text("5")
            before, started = [_peak_mib(process.pid) for process in family], time.perf_counter()
            try:
                answer = send()
                grew = max(_peak_mib(process.pid) - held for process, held in zip(family, before, strict=True))
            except (httpx.TransportError, OSError, KeyError) as error:
                yield Tried(name, f"no answer: {error!r}", False, time.perf_counter() - started, 0)
                server.kill()
                server.start()
            else:
                is_right = wanted in answer and not answer.startswith("5")
                yield Tried(name, answer, is_right, time.perf_counter() - started, grew)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="the inputs whose name holds this")
    only, wrong = parser.parse_args().only, 0
    heading("input", "answer", "time", "more memory")
    with scratch_folder() as folder:
        for tried in try_all(folder, only):
            wrong += not tried.is_right
            answer = f"{'' if tried.is_right else 'WRONG: '}{tried.answer[:170]}"
            row(tried.name, answer, f"{tried.seconds:.2f} s", f"{tried.grew_mib:.0f} MiB")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
