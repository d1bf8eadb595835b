"""The mixed load: each flow takes one change from proposal to its end."""

import hashlib
from collections.abc import Callable
from random import Random
from typing import Any
from uuid import uuid4

from benchmarks.faults.client import Ledger, Patient
from benchmarks.harness import agents
from benchmarks.harness.pawl import Tenant
from benchmarks.harness.stub import Stub, template

AGENT_MS, EXECUTOR_MS = 200, 200
SHOPS = ["Oslo", "Lima", "Pune", "Graz", "Cork", "Kobe", "Turku", "Perth", "Quito", "Accra", "Hanoi", "Leeds"]


def expect(found: Any, wanted: Any) -> None:
    if found != wanted:
        raise AssertionError(f"Expected {wanted!r}, but found {found!r}.")


class Load:
    def __init__(self, tenant: Tenant, stub: Stub, ledger: Ledger) -> None:
        self._stub, self._ledger = stub, ledger
        admin, self._reviewer, self._agent = (
            Patient(api, ledger) for api in (tenant.admin, tenant.reviewer, tenant.agent)
        )
        self._admin = admin
        self._project = admin.call("GET", "/v1/projects/default")["id"]
        self.app = admin.call("POST", "/api/apps", {"name": "Shop"})["id"]
        self.namespace = admin.call("POST", "/v1/namespaces", {"name": "Shops", "autoAdvance": True})["id"]
        scenario = {"name": "No rumours", "query": "When do you open?", "expect": {"notContains": "bankrupt"}}
        admin.call("POST", f"/v1/namespaces/{self.namespace}/scenarios", scenario)
        refund = {
            "kind": "refund",
            "schema": {"type": "object"},
            "executor_url": stub.sink_url("executor", EXECUTOR_MS),
        }
        admin.call("POST", "/api/action-kinds", refund)
        channel = {"name": "Hook", "kind": "webhook", "url": stub.sink_url("webhook", 0), "secret": f"whsec_{'A' * 32}"}
        admin.call("POST", "/v1/notification-channels", channel)
        self.flows: list[Callable[[Random], None]] = [self.prompt, self.memory, self.file, self.refund, self.run]
        agents.publish(admin, "support", "1.0.0", template(50))

    def prompt(self, random: Random) -> None:
        """Two rivals from one version are both approved. The first goes live, and the second must not undo it."""
        cases, concurrency = random.choice([(100, 8), (300, 64)])
        name = agents.new_agent(self._admin, agents.http_runner(self._stub.agent_url(AGENT_MS), concurrency), cases)
        segment = {"kind": "segment", "projectId": self._project, "path": [{"key": "company", "value": "acme"}]}
        scope = random.choice([agents.TENANT_SCOPE, segment])
        first, second = (self._in_review(name, skill, scope, cases) for skill in (60, 90))
        for proposal in (first, second):
            path = f"/v1/approvals/{proposal['promotion']['approvalId']}/complete"
            self._reviewer.call("POST", path, {"decision": "approve"})
        status, live = "promoted", first["candidate"]["agentVersion"]
        if random.random() < 0.3:
            self._reviewer.call("POST", f"/v1/proposals/{first['id']}/rollback", {})
            status, live = "rolled-back", "1.0.0"
        self._ledger.expected |= {
            f"/v1/proposals/{first['id']}": {"status": status},
            f"/v1/proposals/{second['id']}": {"status": "superseded"},
            f"/v1/agents/{name}/live?segment=company:acme": {"version": live},
            f"/v1/agents/{name}/live": {"version": "1.0.0" if scope == segment else live},
        }

    def _in_review(self, name: str, skill: int, scope: Any, cases: int) -> Any:
        proposal = self._agent.call("POST", "/v1/proposals", agents.prompt_change(name, template(skill), scope=scope))
        path = f"/v1/proposals/{proposal['id']}"
        self._agent.call("POST", f"{path}/evaluate", {"suiteId": name})
        proposal = self._agent.poll(
            "a comparison", path, lambda found: found["status"] != "evaluating", progress_of=name
        )
        evaluation = proposal["evaluation"]
        expect((proposal["status"], evaluation.get("error")), ("evaluated", None))
        fixed = (skill - agents.CURRENT_SKILL) * cases // 100
        counted = evaluation["cases"], evaluation["progress"]["done"], evaluation["paired"]["fixed"]
        expect(counted, (cases, cases, fixed))
        return self._agent.call("POST", f"{path}/request", {})

    def memory(self, random: Random) -> None:
        """Flows compete for a few keys, so some promotions are rightly refused as stale."""
        shop = random.choice(SHOPS)
        text = f"The shop in {shop} has {uuid4().int % 10**6} items in stock."
        digest = hashlib.sha256(text.encode()).hexdigest()
        candidate = {
            "namespaceId": self.namespace,
            "memoryClass": "fact",
            "trustClass": "observed",
            "canonicalText": text,
            "stableKey": shop,
            "source": {"id": "stock", "sourceType": "tool", "content": text, "contentDigest": digest},
        }
        path = f"/v1/candidates/{self._agent.call('POST', '/v1/candidates', candidate)['id']}"
        self._ledger.expected[path] = {"canonicalText": text}
        found = self._agent.poll("a memory", path, lambda found: found["state"] not in ("screening", "evaluating"))
        expect(found["state"], "review_required")
        review = {"evaluationRunId": found["latestEvaluationId"], "decision": "approved", "reason": "Counted."}
        review_id = self._reviewer.call("POST", f"{path}/reviews", review)["reviewId"]
        self._ledger.expected[path]["latestApprovedReviewId"] = review_id
        promoted = self._reviewer.post(f"{path}/promote", json={"reviewId": review_id, "reason": "Counted."})
        if not promoted.is_success:
            expect(promoted.json()["error"]["code"], "stale_review")
        elif promoted.json()["version"] > 1 and random.random() < 0.3:
            lineage = self._reviewer.call("GET", f"/v1/memory/{promoted.json()['memoryVersionId']}")["lineage"]
            target = {"targetVersionId": lineage[1]["id"], "reason": "Miscounted."}
            rolled = self._reviewer.post(f"/v1/lineages/{promoted.json()['lineageId']}/rollback", json=target)
            expect(rolled.status_code in (200, 409), True)
        self._agent.call("POST", "/v1/memory/search", {"namespaceId": self.namespace, "query": f"Stock in {shop}?"})

    def file(self, random: Random) -> None:
        file = {"path": f"{random.choice(SHOPS[:3])}.html", "content": f"Offer {random.randrange(10**6)}"}
        item = self._decided("approve", kind="app.file_upsert", payload={"files": [file]}, app_id=self.app)
        expect(item["status"] in ("applied", "expired"), True)
        if item["status"] == "applied":
            self._ledger.edits.append((item["applied_at"], file["path"], file["content"]))

    def refund(self, random: Random) -> None:
        decision = random.choice(["approve", "approve", "reject"])
        item = self._decided(decision, kind="refund", payload={"amount": random.randrange(10**6)})
        if decision == "approve":
            path = f"/api/proposals/{item['id']}"
            self._ledger.orders[item["id"]], self._ledger.expected[path]["status"] = item["payload"], "applied"
            # One kind's actions are sent in turn, so each one's arrival is progress for all.
            self._agent.poll("an action", path, lambda found: found["status"] != "approved", progress_of="executor")

    def _decided(self, decision: str, **action: Any) -> Any:
        path = f"/api/proposals/{self._agent.call('POST', '/api/proposals', {**action, 'reasoning': 'Asked.'})['id']}"
        item = self._reviewer.call("POST", f"{path}/{decision}", {})
        self._ledger.expected[path] = {"status": item["status"], "payload": action["payload"]}
        return item

    def run(self, random: Random) -> None:
        run = {"agentId": "support", "input": {"n": random.randrange(100)}, "output": uuid4().hex}
        self._agent.call("POST", "/v1/runs", run)
