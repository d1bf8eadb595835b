"""An agent that the stub can play, with a test set, made through the API."""

import time
from typing import Any
from uuid import uuid4

from benchmarks.harness.pawl import Api, Tenant
from benchmarks.harness.processes import wait_for
from benchmarks.harness.stub import right_answer, template

TENANT_SCOPE = {"kind": "tenant"}
CURRENT_SKILL, CANDIDATE_SKILL = 10, 90


def publish(admin: Api, name: str, version: str, text: str) -> None:
    """A version of the agent, with its prompt in the block `<name>.prompt`."""
    block = {"id": f"{name}.prompt", "version": version, "kind": "prompt", "content": {"template": text}}
    admin.call("POST", "/v1/blocks", block)
    instructions = {"prompt": block["id"], "version": version}
    admin.call("POST", "/v1/agents", {"id": name, "version": version, "name": name, "instructions": instructions})


def prompt_change(name: str, text: str, version: str = "1.0.0", scope: Any = TENANT_SCOPE) -> dict[str, Any]:
    return {
        "agentId": name,
        "fromVersion": version,
        "scope": scope,
        "tier": "prompt-block",
        "change": {"blockId": f"{name}.prompt", "content": {"template": text}},
        "hypothesis": "More skill answers more.",
    }


def http_runner(url: str, concurrency: int = 32) -> dict[str, Any]:
    return {"kind": "http", "url": url, "concurrency": concurrency}


def new_agent(admin: Api, runner: dict[str, Any], cases: int) -> str:
    """Its name, which is also its test set's."""
    name = f"agent-{uuid4().hex[:8]}"
    publish(admin, name, "1.0.0", template(CURRENT_SKILL))
    admin.call("PUT", f"/v1/agents/{name}/runner", runner)
    rows = [{"input": {"n": number}, "expected": right_answer(number)} for number in range(cases)]
    admin.call("POST", f"/v1/eval-suites/{name}/versions/from-cases", {"version": "1.0.0", "cases": rows})
    return name


class Comparison:
    """A better prompt for a new agent, so that no replay is reused: each case takes two calls."""

    def __init__(self, tenant: Tenant, runner: dict[str, Any], cases: int) -> None:
        self._api, self._cases, self._name = tenant.agent, cases, new_agent(tenant.admin, runner, cases)
        proposal = self._api.call("POST", "/v1/proposals", prompt_change(self._name, template(CANDIDATE_SKILL)))
        self._path = f"/v1/proposals/{proposal['id']}"

    def start(self) -> str:
        """The eval run's id."""
        return str(self._api.call("POST", f"{self._path}/evaluate", {"suiteId": self._name})["evaluation"]["evalRunId"])

    def read(self) -> Any:
        return self._api.call("GET", self._path)

    def wait(self) -> None:
        wait_for(lambda: self.read()["status"] != "evaluating", 900)
        proposal = self.read()
        if proposal["status"] != "evaluated" or proposal["evaluation"]["cases"] != self._cases:
            raise RuntimeError(f"The comparison went wrong: {proposal}")

    def seconds_to_verdict(self) -> float:
        started = time.perf_counter()
        self.start()
        self.wait()
        return time.perf_counter() - started
