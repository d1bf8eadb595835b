"""A small real agent with a test set, and the steps of a release as API calls.

The agent gets case n right when n is below its `skill` setting, so any verdict can be arranged.
"""

from tests.support.jobs import run_jobs

AGENT = "acme.support"
SETTINGS = "acme.tuning"
PROMPT = "acme.prompt"
SUITE = "acme.cases"
TENANT = {"kind": "tenant"}
CASES = [{"input": {"n": n}, "expected": f"answer {n}"} for n in range(20)]
SCHEMA = {"type": "object", "properties": {"skill": {"type": "integer", "minimum": 0}}, "required": ["skill"]}

BLOCKS = [
    {"id": SETTINGS, "version": "1.0.0", "kind": "settings", "content": {"values": {"skill": 5}, "schema": SCHEMA}},
    {"id": PROMPT, "version": "1.0.0", "kind": "prompt", "content": {"template": "Answer question {{ n }}."}},
]
AGENT_SPEC = {
    "id": AGENT,
    "version": "1.0.0",
    "name": "Support",
    "instructions": {"prompt": PROMPT, "version": "^1.0.0"},
    "settings": [{"id": SETTINGS, "version": "^1.0.0"}],
}


def answer(call):
    n = call["input"]["n"]
    return {"output": f"answer {n}" if n < call["settings"][SETTINGS]["skill"] else "no idea"}


def draft(skill=15, scope=TENANT, from_version="1.0.0"):
    return {
        "agentId": AGENT,
        "fromVersion": from_version,
        "scope": scope,
        "tier": "settings-block",
        "change": {"blockId": SETTINGS, "content": {"values": {"skill": skill}}},
        "hypothesis": "More skill answers more.",
    }


class Steps:
    """`member` proposes and `reviewer` decides. Each step returns the proposal as it then stands."""

    def __init__(self, cast):
        self.cast = cast

    def segment(self, *values):
        path = [{"key": key, "value": value} for key, value in zip(("company", "team"), values, strict=False)]
        return {"kind": "segment", "projectId": str(self.cast.project.pk), "path": path}

    def live(self, *segments, **query):
        return self.cast.viewer.get(f"/v1/agents/{AGENT}/live", segment=segments, expect=200, **query)

    def skill(self, *segments, **query):
        return self.live(*segments, **query)["settings"][SETTINGS]["skill"]

    def policy(self, spec, scope=TENANT, name="gate", version="1.0.0", expect=201):
        body = {"id": name, "version": version, "agentId": AGENT, "scope": scope, "spec": spec}
        return self.cast.admin.post("/v1/gate-policies", body, expect=expect)

    def get(self, proposal):
        return self.cast.viewer.get(f"/v1/proposals/{proposal['id']}", expect=200)

    def act(self, proposal, verb, body=None, *, by=None, expect=202):
        return (by or self.cast.member).post(f"/v1/proposals/{proposal['id']}/{verb}", body, expect=expect)

    def propose(self, *args, by=None, **options):
        return (by or self.cast.member).post("/v1/proposals", draft(*args, **options), expect=201)

    def evaluated(self, *args, **options):
        proposal = self.propose(*args, **options)
        self.act(proposal, "evaluate", {"suiteId": SUITE})
        run_jobs()
        return self.get(proposal)

    def in_review(self, *args, **options):
        return self.act(self.evaluated(*args, **options), "request")

    def decide(self, proposal, decision="approve", *, by=None, expect=200):
        path = f"/v1/approvals/{proposal['promotion']['approvalId']}/complete"
        return (by or self.cast.reviewer).post(path, {"decision": decision}, expect=expect)

    def promoted(self, *args, by_reviewer=None, **options):
        proposal = self.in_review(*args, **options)
        self.decide(proposal, by=by_reviewer)
        return self.get(proposal)


class Release(Steps):
    """Publishes the agent, its runner and its test set first."""

    def __init__(self, cast, stub):
        super().__init__(cast)
        self.runner = stub(answer)
        for block in BLOCKS:
            cast.admin.post("/v1/blocks", block, expect=201)
        cast.admin.post("/v1/agents", AGENT_SPEC, expect=201)
        cast.admin.put(f"/v1/agents/{AGENT}/runner", {"kind": "http", "url": self.runner.url}, expect=200)
        cast.admin.post(
            f"/v1/eval-suites/{SUITE}/versions/from-cases", {"version": "1.0.0", "cases": CASES}, expect=201
        )
