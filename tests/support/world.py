"""A tenant that holds one of everything, and a request for each route that reaches it."""

import re
from contextlib import contextmanager

from django.db import transaction

from tests.support.actions import REFUND, Actions
from tests.support.improvable import Improvable
from tests.support.memories import Memories, Signer
from tests.support.release import AGENT, CASES, SETTINGS, SUITE, TENANT, Steps, draft

REASON = {"reason": "A test."}


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class World:
    def __init__(self, cast, stub):
        self.cast, admin = cast, cast.admin
        hook = {"name": "hook", "kind": "slack", "url": stub(lambda body: {}).url}
        channel = admin.post("/v1/notification-channels", hook, expect=201)
        improvable = Improvable(cast, stub)
        release = Steps(cast)
        release.policy({})
        proposal = release.in_review(9)
        actions, memories = Actions(cast), Memories(cast)
        actions.define()
        actions.act(actions.upsert({"office.txt": "Oslo"}), "approve")
        scenario = memories.scenario("Where is the office?", contains=["Oslo"])
        memory = memories.live("The office is in Oslo.", "office")
        candidate = memories.get(f"candidates/{memory['candidateId']}")
        [judgment] = improvable.judge([1], trusted=True)
        improvable.drafter(lambda: "")
        self.ids = {
            "org_id": admin.post("/v1/orgs", {"name": "EU", "slug": "eu"}, expect=201)["id"],
            "project_id": cast.project.pk,
            "agent_id": AGENT,
            "block_id": SETTINGS,
            "suite_id": SUITE,
            "version": "1.0.0",
            "provider_id": "drafter",
            "policy_id": "gate",
            "proposal_id": proposal["id"],
            "promotion_id": proposal["promotion"]["id"],
            "approval_id": proposal["promotion"]["approvalId"],
            "run_id": proposal["evaluation"]["evalRunId"],
            "judgment_id": judgment,
            "judge_class_id": improvable.trusted_class,
            "pass_id": improvable.start()["id"],
            "app_id": actions.app_id,
            "action_id": actions.propose("refund", {"amount": 20})["id"],
            "kind": "refund",
            "namespace_id": memories.id,
            "scenario_id": scenario["id"],
            "candidate_id": candidate["id"],
            "evaluation_run_id": candidate["latestEvaluationId"],
            "memory_id": memory["memoryVersionId"],
            "lineage_id": memory["lineageId"],
            "source_key_id": Signer(admin).id,
            "channel_id": channel["id"],
            "delivery_id": admin.get("/v1/notification-deliveries", expect=200)["data"][0]["id"],
        }
        version = {"version": proposal["candidate"]["agentVersion"], "scope": TENANT}
        schedule = {"scope": TENANT, "suiteId": "rebuilt"}
        self.bodies = {
            "agents.deriveVersion": {"from": "1.0.0", "pins": {"settings": {SETTINGS: "1.0.1"}}},
            "agents.runner.set": {"kind": "http", "url": improvable.runner.url},
            "agents.promotions.create": version,
            "agents.promotions.check": version,
            "agents.live.rollback": {"scope": TENANT},
            "agents.live.unpin": {"scope": TENANT},
            "agents.improvementSchedule.set": schedule,
            "gatePolicies.publish": {"id": "gate", "version": "2.0.0", "agentId": AGENT, "scope": TENANT, "spec": {}},
            "providers.replace": {"id": "drafter", "kind": "openai"},
            "modelJudge.set": {"providerId": "drafter", "model": "m"},
            "runs.record": {"agentId": AGENT, "input": 1, "output": 2},
            "judgments.create": {"runId": improvable.runs[1], "item": {"key": "answer"}, "verdict": "no"},
            "evalRuns.start": {"agentRef": {"agentId": AGENT, "version": "1.0.1"}},
            "evalSuites.buildFromJudgments": {"version": "2.0.0", "agentId": AGENT},
            "evalSuites.buildFromCases": {"version": "2.0.0", "cases": CASES},
            "approvals.complete": {"decision": "approve"},
            "proposals.create": draft(8),
            "proposals.evaluate": {"suiteId": SUITE},
            "proposals.withdraw": REASON,
            "proposals.improve": {"agentId": AGENT, "scope": TENANT, "suiteId": SUITE},
            "actionKinds.replace": REFUND,
            "actions.propose": {
                "kind": "app.file_upsert",
                "app_id": actions.app_id,
                "payload": {"files": [{"path": "a.txt", "content": "a"}]},
                "reasoning": "A test.",
            },
            "candidates.create": memories.body("The office opens at nine."),
            "candidates.review": {"evaluationRunId": candidate["latestEvaluationId"], "decision": "approved", **REASON},
            "candidates.promote": {"reviewId": candidate["latestApprovedReviewId"], **REASON},
            **dict.fromkeys(["candidates.withdraw", "candidates.release", "candidates.erase"], REASON),
            **dict.fromkeys(["lineages.retire", "lineages.erase"], REASON),
            "lineages.rollback": {"targetVersionId": memory["memoryVersionId"], **REASON},
            "memory.search": {"namespaceId": memories.id, "query": "office", "purpose": "a test"},
            "namespaces.replace": {"name": "renamed"},
            "namespaces.scenarios.add": {"name": "s", "query": "office", "expect": {"contains": ["Oslo"]}},
        }
        admin.put(f"/v1/agents/{AGENT}/improvement-schedule", schedule, expect=200)

    def names_an_object(self, endpoint):
        return "{" in endpoint.path or endpoint.name in self.bodies

    def call(self, caller, endpoint):
        """A route with a new kind of id fails here until the world holds one."""
        ids = {**self.ids, "proposal_id": self.ids["action_id"]} if endpoint.name.startswith("actions.") else self.ids
        path = re.sub(r"\{(\w+)\}", lambda part: str(ids[part[1]]), endpoint.path)
        query = {"scopeKind": "tenant"} if endpoint.name == "agents.gatePolicy.resolve" else {}
        return caller.send(endpoint.method, path, self.bodies.get(endpoint.name), key="k", **query)
