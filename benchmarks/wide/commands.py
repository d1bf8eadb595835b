"""Every command but `serve` and `demo`, each in a child of this process, so that start-up is left out."""

import json
import os
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from django.core.management import call_command
from django.db import connection

from audit.services.export import public_key
from benchmarks.harness.pawl import PAWL
from benchmarks.imports import write
from benchmarks.wide.measuring import Cost
from benchmarks.wide.seeding import Seeded
from tests.support.world import undone


def every_command(seeded: Seeded, folder: Path) -> Iterator[list[str]]:
    """In an order in which each finds the file that it needs. Files of cases and runs are as long as the test set."""
    tenant, ids, length = seeded.tenant, seeded.ids, seeded.size * 3 // 10
    write(folder / "cases.csv", length)
    prompt = {"name": "imported", "type": "text", "prompt": "Help."}
    files = {
        "runs": ({"input": f"question {n}", "output": f"answer {n}", "verdict": "yes"} for n in range(length)),
        "prompts": ({**prompt, "version": n + 1} for n in range(20)),
        "memories": ({"id": f"m{n}", "memory": f"Shelf {n} holds spare parts."} for n in range(20)),
    }
    for name, records in files.items():
        with (folder / f"{name}.jsonl").open("w") as file:
            file.writelines(f"{json.dumps(record)}\n" for record in records)
    yield from (
        ["create_tenant", "another"],
        ["add_member", tenant, "newcomer", "--role", "member"],
        ["create_token", tenant, "--service", "newcomer", "--role", "member"],
        ["audit_key"],
        ["reembed", tenant],
        ["improve", tenant, ids["agent_id"], ids["suite_id"], "--no-wait"],
        ["import_cases", tenant, "imported", f"{folder}/cases.csv"],
        ["import_runs", tenant, ids["agent_id"], f"{folder}/runs.jsonl"],
        ["import_prompts", tenant, f"{folder}/prompts.jsonl"],
        ["import_memories", tenant, ids["namespace_id"], f"{folder}/memories.jsonl"],
        ["export_cases", tenant, ids["suite_id"]],
        ["export_comparison", tenant, ids["run_id"]],
        ["verify_audit", tenant],
        ["export_audit", tenant],
        ["verify_bundle", f"{folder}/export_audit.out", "--key", public_key()],
        ["backup", f"{folder}/backup.zip"],
        ["restore", f"{folder}/backup.zip"],
    )


def cost_of_command(arguments: list[str], folder: Path, empty_database_url: str) -> Cost:
    """What it writes to the database is rolled back. `restore` needs a process and a database of its own."""
    connection.close()
    sys.stdout.flush()
    started = time.perf_counter()
    if not (child := os.fork()):
        try:
            os.dup2(os.open(folder / f"{arguments[0]}.out", os.O_CREAT | os.O_WRONLY), sys.stdout.fileno())
            if arguments[0] == "restore":
                os.environ.update(PAWL_DATA_DIR=str(folder / "restored"), DATABASE_URL=empty_database_url)
                os.execv(PAWL[0], [*PAWL, *arguments])
            with nullcontext() if arguments[0] == "backup" else undone():
                call_command(*arguments)
            sys.stdout.flush()
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    _, failed, usage = os.wait4(child, 0)
    peak_mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(500 if failed else 200, 1000 * (time.perf_counter() - started), peak_mib=peak_mib)
