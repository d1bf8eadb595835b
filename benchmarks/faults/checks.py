"""What must hold once the faults are over. Each check yields what is wrong."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from benchmarks.faults.client import Ledger, Patient
from benchmarks.faults.load import AGENT_MS, Load
from benchmarks.faults.site import Fault, Site
from benchmarks.harness.processes import wait_for
from benchmarks.harness.stub import Call

RESUME_SECONDS = 60
REPEATED_SECONDS = 1

ROWS_MADE_BY = {
    "evaluations_run": ["/v1/runs"],
    "proposals_proposal": ["/v1/proposals", "/api/proposals", "/v1/candidates"],
    "memory_readreceipt": ["/v1/memory/search"],
}


@dataclass
class Aftermath:
    site: Site
    load: Load
    ledger: Ledger
    faults: list[Fault]
    calls: Callable[[], list[Call]]

    def __post_init__(self) -> None:
        self._api = Patient(self.site.tenant.admin, self.ledger)

    def problems(self) -> dict[str, list[str]]:
        checks = {
            "no job is stuck": self._jobs,
            "every flow ended as it should, and no answer was a 500": lambda: iter(self.ledger.surprises),
            "every acknowledged write is there, once": self._writes,
            "no case is counted twice": self._cases,
            "no action is applied twice": self._actions,
            "each scope and lineage has one live version": self._live_versions,
            "every notification arrived": self._notifications,
            "the audit chain verifies": self._audit,
        }
        return {name: list(check()) for name, check in checks.items()}

    def _jobs(self) -> Iterator[str]:
        owed = "SELECT name, key, last_error FROM core_job WHERE tenant_id IS NOT NULL"
        with suppress(TimeoutError):
            wait_for(lambda: not self.site.query(owed), 2 * RESUME_SECONDS, every=0.5)
        yield from map(str, self.site.query(owed))
        yield from map(str, self.site.query("SELECT id, status FROM evaluations_evalrun WHERE status <> 'completed'"))

    def _writes(self) -> Iterator[str]:
        for path, wanted in self.ledger.expected.items():
            answer = self._api.get(path).json()
            if (found := {name: answer.get(name) for name in wanted}) != wanted:
                yield f"{path} has {found}, not {wanted}"
        for table, paths in ROWS_MADE_BY.items():
            ((rows,),) = self.site.query(f"SELECT count(*) FROM {table}")
            if rows != (acknowledged := len(self.ledger.answers_from(*paths))):
                yield f"{table} has {rows} rows for {acknowledged} acknowledged writes"

    def _cases(self) -> Iterator[str]:
        runs = self.site.query(
            """SELECT id, total, done, (SELECT count(*) FROM evaluations_caseresult WHERE run_id = run.id),
                (SELECT count(*) FROM evaluations_caseanswers WHERE run_id = run.id)
            FROM evaluations_evalrun run WHERE kind = 'judged'"""
        )
        yield from (f"run {run} counts {counts} cases" for run, *counts in runs if len(set(counts)) > 1)

    def _actions(self) -> Iterator[str]:
        twice = """SELECT subject_id FROM audit_auditevent WHERE action = 'proposal.applied'
            GROUP BY subject_id HAVING count(*) > 1"""
        yield from (f"{proposal} was applied twice" for (proposal,) in self.site.query(twice))
        versions = Counter(path for _, path, _ in self.ledger.edits)
        wanted = {path: (content, versions[path]) for _, path, content in sorted(self.ledger.edits)}
        files = self._api.call("GET", f"/api/apps/{self.load.app}/files")["files"]
        if (found := {file["path"]: (file["content"], file["version"]) for file in files}) != wanted:
            yield f"the files are {found}, not {wanted}"
        received = {(call.key, call.body) for call in self.calls() if call.to == "executor"}
        payloads = {key: json.loads(body)["payload"] for key, body in received}
        if len(received) != len(payloads) or payloads != self.ledger.orders:
            yield f"the executor got {len(received)} orders that are not the {len(self.ledger.orders)} approved"

    def _live_versions(self) -> Iterator[str]:
        doubled = "SELECT agent_id, scope_key FROM promotions_livepin GROUP BY agent_id, scope_key HAVING count(*) > 1"
        yield from (f"{pin} has two pins" for pin in self.site.query(doubled))
        unpinned = "SELECT name FROM registry_agent WHERE id NOT IN (SELECT agent_id FROM promotions_livepin)"
        yield from (f"{agent} has no pin" for (agent,) in self.site.query(unpinned))
        answers = self.ledger.answers_from("/promote", "/rollback")
        releases = sorted((answer for answer in answers if "lineageId" in answer), key=lambda each: each["revision"])
        revision = self._api.call("GET", f"/v1/namespaces/{self.load.namespace}/revision")["revision"]
        if [release["revision"] for release in releases] != list(range(1, revision + 1)):
            yield f"the namespace is at revision {revision} after {len(releases)} acknowledged releases"
        wanted = sorted({release["lineageId"]: release["memoryVersionId"] for release in releases}.values())
        found = sorted(memory["id"] for memory in self._api.call("GET", "/v1/memory?active=true&limit=100")["data"])
        if found != wanted:
            yield f"the active memories are {found}, not {wanted}"

    def _notifications(self) -> Iterator[str]:
        ((owed,),) = self.site.query("SELECT count(*) FROM audit_delivery")
        if not 0 < owed == (arrived := len({call.key for call in self.calls() if call.to == "webhook"})):
            yield f"{arrived if owed else 0} of {owed} arrived"

    def _audit(self) -> Iterator[str]:
        try:
            self.site.pawl.command("verify_audit", self.site.tenant.slug)
        except RuntimeError as error:
            yield str(error)

    def stalls(self) -> dict[str, float]:
        """By kind of background work, the longest time in which a piece made no call and was not seen to end."""
        times = defaultdict(list)
        for call in self.calls():
            times[call.to].append(call.at)
        stalls: dict[str, float] = defaultdict(float)
        for kind, name, asked, done in self.ledger.waits:
            asked = max(asked, self.faults[0].started)
            moments = [asked, *(at for at in times[name] if asked < at < done), done]
            stalls[kind] = max(stalls[kind], *(later - earlier for earlier, later in pairwise(moments)))
        return stalls

    def lost_answers(self) -> list[float]:
        """For each agent call that was made again: how long before the crash it was answered, or 0 if in flight."""
        times = defaultdict(list)
        for call in self.calls():
            if not call.body:
                times[call.to, call.key].append(call.at)
        crashes = [fault for fault in self.faults if fault.can_lose_calls]
        ages = []
        for at, again in (pair for each in times.values() for pair in pairwise(each)):
            # A worker learns that the database went away only when it next saves.
            causes = [
                crash.started for crash in crashes if at < crash.ended + REPEATED_SECONDS and crash.started < again
            ]
            ages.append(max(0, causes[0] - at - AGENT_MS / 1000) if causes else float("inf"))
        return ages
