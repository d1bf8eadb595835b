"""One run: the load goes on while the faults come, and is then left to finish."""

import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.faults.checks import Aftermath
from benchmarks.faults.client import Ledger
from benchmarks.faults.load import Load
from benchmarks.faults.site import Fault, Site
from benchmarks.harness.processes import wait_for
from benchmarks.harness.stub import Stub

# Many at a time, so that each fault finds work to interrupt although earlier work still waits for its lease to lapse.
MOST_FLOWS_OF_A_KIND = 12
START_EVERY_SECONDS = 0.5
CALM_SECONDS = (0.5, 4.0)


@dataclass(frozen=True)
class Outcome:
    problems: dict[str, list[str]]
    counts: dict[str, int]
    stalls: dict[str, float]
    lost_answers: list[float]


def run(folder: Path, *, faults: int, seed: int, on_sqlite: bool = False) -> Outcome:
    """The seed fixes the faults and their pauses. What they hit depends on timing."""
    random, ledger, calm = Random(seed), Ledger(), threading.Event()
    with ExitStack() as running:
        stub = running.enter_context(Stub(folder))
        site = Site(running, folder, random, on_sqlite=on_sqlite)
        load = Load(site.tenant, stub, ledger)
        driver = threading.Thread(target=_drive, args=(load, ledger, Random(seed), calm), daemon=True)
        driver.start()
        running.callback(calm.set)
        wait_for(lambda: ledger.finished["memory"] or ledger.surprises, 300)
        inflicted: list[Fault] = []
        while len(inflicted) < faults:
            for name in random.sample(list(site.faults), len(site.faults))[: faults - len(inflicted)]:
                inflicted.append(site.inflict(name))
                time.sleep(random.uniform(*CALM_SECONDS))
        calm.set()
        driver.join()
        site.check_alive()
        aftermath = Aftermath(site, load, ledger, inflicted, stub.received)
        problems = aftermath.problems()
        sent = Counter(call.to if call.body else "agent" for call in stub.received())
        counts = {
            **dict(sorted(Counter(fault.name for fault in inflicted).items())),
            **{f"{name} flows": count for name, count in sorted(ledger.finished.items())},
            "acknowledged writes": len(ledger.writes),
            "agent calls": sent["agent"],
            "orders sent again, under the same key": sent["executor"] - len(ledger.orders),
        }
        return Outcome(problems, counts, aftermath.stalls(), aftermath.lost_answers())


def _drive(load: Load, ledger: Ledger, random: Random, calm: threading.Event) -> None:
    room = {flow: threading.Semaphore(MOST_FLOWS_OF_A_KIND) for flow in load.flows}

    def follow(flow: Callable[[Random], None], seed: float) -> None:
        try:
            flow(Random(seed))
            ledger.finished.update([flow.__name__])
        except Exception:
            ledger.surprises.append(traceback.format_exc())
        finally:
            room[flow].release()

    with ThreadPoolExecutor(len(room) * MOST_FLOWS_OF_A_KIND) as pool:
        while not calm.is_set():
            for flow in load.flows:
                if not calm.wait(START_EVERY_SECONDS) and room[flow].acquire(blocking=False):
                    pool.submit(follow, flow, random.random())
