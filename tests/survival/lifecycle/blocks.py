"""Settings proposals and direct promotions. A higher `skill` is truly better, and nothing else is."""

from functools import partial

from tests.support.release import AGENT, SUITE, TENANT, draft
from tests.survival.lifecycle.model import RANKS, Change, Kind, Review

PLACES = [(), ("acme",), ("acme", "north"), ("zenith",)]
POLICIES = [
    {},
    {"waive": ["verdict"]},
    {"waive": ["approval"]},
    {"waive": ["verdict", "approval"]},
    {"approvals": {"role": "senior"}},
    {"evidence": {"minCases": 1000}},
]


def under(place):
    return [other for other in PLACES if other[: len(place)] == place]


class Blocks(Kind):
    VERBS = [
        *["evaluate", "request", "request_without_evidence", "promote_directly", "promote_on_others_evidence"],
        *["approve", "approve_first_request", "escalate", "reject", "withdraw"],
        *["roll_back", "roll_scope_back", "roll_scope_to_it", "unpin"],
    ]

    def __init__(self, release, reached):
        super().__init__(release.cast, reached)
        self.release, self.policies, self.last_run = release, {}, None
        self.live = self.read_live()
        self.skills, self.served = {"1.0.0": 5}, {place: {"1.0.0"} for place in PLACES}

    def read_live(self):
        steps = {
            place: [f"{key}:{value}" for key, value in zip(("company", "team"), place, strict=False)]
            for place in PLACES
        }
        return {place: self.release.live(*segments)["version"] for place, segments in steps.items()}

    def moved(self, places, now):
        for place in places:
            self.served[place].add(now[place])

    def scope(self, place):
        return self.release.segment(*place) if place else TENANT

    def set_policy(self, place, spec):
        number = self.policies.get(place, (0, None))[0] + 1
        self.release.policy(spec, self.scope(place), name="-".join(["gate", *place]), version=f"{number}.0.0")
        self.policies[place] = (number, spec)

    def policy_over(self, place):
        nearest = max((at for at in self.policies if place in under(at)), key=len, default=None)
        return (nearest, *self.policies.get(nearest, (0, {})))

    def propose(self, who, place, gain):
        base = self.live[place]
        skill = max(0, self.skills[base] + gain)
        made = self.send(who, "/v1/proposals", draft(skill, self.scope(place), base))
        if made and made["status"] == "draft":
            return Change(kind=self, id=made["id"], author=who, place=place, base=base, skill=skill, run=None, asks=[])
        return None

    def next_step(self, change):
        status = self.get(f"/v1/proposals/{change.id}")["status"]
        if status == "in-review":
            return "approve", next(who for who in ("senior", "admin", "reviewer") if who != change.author)
        return {"draft": "evaluate", "evaluating": "jobs", "promoted": None}.get(status, "request"), "member"

    def _act(self, change, who, verb, body=None):
        answer = self.send(who, f"/v1/proposals/{change.id}/{verb}", body)
        if answer and "candidate" in answer:
            change.version = answer["candidate"]["agentVersion"]
            self.skills[change.version] = change.skill
        return answer

    def evaluate(self, change, who):
        if answer := self._act(change, who, "evaluate", {"suiteId": SUITE}):
            run = {"id": answer["evaluation"]["evalRunId"], "ran": change.version, "against": self.live[change.place]}
            change.run = self.last_run = run

    def request(self, change, who, **body):
        if answer := self._act(change, who, "request", body):
            self._asked(change, who, answer["promotion"], change.run, change.base, "withoutEvidence" in body)

    def request_without_evidence(self, change, who):
        self.request(change, who, withoutEvidence=True, reason="It is urgent.")

    def promote_directly(self, change, who, run=None):
        if run := run or change.run:
            body = {"version": getattr(change, "version", "1.0.0"), "scope": self.scope(change.place)}
            if answer := self.send(who, f"/v1/agents/{AGENT}/promotions", {**body, "evalRunId": run["id"]}):
                self._asked(change, who, answer, run, None, False, body["version"])

    def promote_on_others_evidence(self, change, who):
        self.promote_directly(change, who, self.last_run)

    def _asked(self, change, who, promotion, run, base, without_evidence, version=None):
        assert RANKS[who] >= RANKS["admin" if without_evidence else "member"]
        version = version or change.version
        ask = Change(id=promotion.get("approvalId"), place=change.place, version=version, run=run, base=base)
        ask.without_evidence, ask.policies = without_evidence, {place: self.policy_over(place) for place in PLACES}
        ask.review = Review({who} if version == "1.0.0" else {who, change.author})
        change.asks += [ask] if ask.id else []
        self._allow(ask, None)

    def _allow(self, ask, approver):
        why = "block: approved" if approver else "block: approval waived"
        for place in under(ask.place):
            self.allow(place, ask.version, why, partial(self._check_gate, ask, place, approver, ask.review.is_open))

    def _check_gate(self, ask, place, approver, was_open):
        """For each scope that moved, also one that merely follows the scope that was asked for."""
        *_, spec = policy = self.policy_over(place)
        waived, live = spec.get("waive", []), self.live[ask.place]
        assert policy == ask.policies[place], "the policy changed after the request"
        assert ask.base in (None, live), "it undid a newer version"
        if not ask.without_evidence:
            assert "evidence" not in spec, "the test set is smaller than the policy asks"
            if "verdict" not in waived:
                assert ask.run and (ask.run["ran"], ask.run["against"]) == (ask.version, live), "it has no evidence"
                assert self.skills[ask.version] > self.skills[live], "it is not better"
        if approver:
            needed = max(ask.review.role, spec.get("approvals", {}).get("role", "reviewer"), key=RANKS.get)
            Review(ask.review.barred, needed, ask.review.asked_at, was_open).check_approval_by(approver)
        else:
            assert "approval" in waived and not ask.without_evidence, "nobody approved it"

    def _decide(self, change, who, decision, which=-1):
        ask = change.asks[which] if change.asks else None
        if ask and self.send(who, f"/v1/approvals/{ask.id}/complete", {"decision": decision}):
            if decision == "approve":
                self._allow(ask, who)
            if decision == "escalate":
                ask.review.role = list(RANKS)[RANKS[ask.review.role] + 1]
                ask.id = self.get("/v1/approvals")["data"][0]["id"]
            else:
                ask.review.is_open = False

    def approve(self, change, who):
        self._decide(change, who, "approve")

    def approve_first_request(self, change, who):
        self._decide(change, who, "approve", 0)

    def escalate(self, change, who):
        self._decide(change, who, "escalate")

    def reject(self, change, who):
        self._decide(change, who, "reject")

    def withdraw(self, change, who):
        self._decide(change, who, "withdraw")
        self._act(change, who, "withdraw", {"reason": "No longer needed."})

    def _go_back(self, change, who, path, body, also=()):
        if self.send(who, path, body):
            assert RANKS[who] >= RANKS["reviewer"]
            for place in under(change.place):
                for version in {*self.served[change.place], *also}:
                    self.allow(place, version, "block: rolled back")

    def roll_back(self, change, who):
        self._go_back(change, who, f"/v1/proposals/{change.id}/rollback", {})

    def roll_scope_back(self, change, who, **body):
        self._go_back(change, who, f"/v1/agents/{AGENT}/live/rollback", {"scope": self.scope(change.place), **body})

    def roll_scope_to_it(self, change, who):
        self.roll_scope_back(change, who, toVersion=getattr(change, "version", "1.0.0"))

    def unpin(self, change, who):
        """Without a gate of its own, a scope may take what has passed the gate above it."""
        above = [] if change.place in self.policies else [self.live[change.place[:-1]]]
        self._go_back(change, who, f"/v1/agents/{AGENT}/live/unpin", {"scope": self.scope(change.place)}, above)
