from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from audit.models import AuditEvent
from promotions.models import Promotion
from proposals.models import BlockChange
from tests.support.jobs import run_jobs
from tests.support.release import AGENT, AGENT_SPEC, SUITE, TENANT

PROMOTIONS = f"/v1/agents/{AGENT}/promotions"


def promotion_of(proposal):
    return {
        "version": proposal["candidate"]["agentVersion"],
        "scope": proposal["scope"],
        "evalRunId": proposal["evaluation"]["evalRunId"],
    }


def failed_checks(cast, body):
    ruling = cast.viewer.post(f"{PROMOTIONS}/check", body, expect=200)
    failed = [check["name"] for check in ruling["checks"] if not check["passed"]]
    assert (ruling["outcome"] == "gate-failed") == bool(failed)
    assert all(check["message"].endswith(".") for check in ruling["checks"])
    return failed


def test_with_no_policy_a_change_needs_a_verdict_and_an_approval(release, cast):
    better, same = release.evaluated(15), release.evaluated(6)
    events = AuditEvent.objects.count()
    ruling = cast.viewer.post(f"{PROMOTIONS}/check", promotion_of(better), expect=200)
    assert (ruling["outcome"], ruling["policy"], ruling["approval"]["role"]) == ("needs-approval", None, "standard")
    assert failed_checks(cast, promotion_of(same)) == ["verdict"]
    assert failed_checks(cast, {**promotion_of(same), "evalRunId": None}) == ["comparison.required"]
    assert (Promotion.objects.count(), AuditEvent.objects.count()) == (1, events)


def test_one_versions_evidence_does_not_carry_another(release, cast):
    better, same = release.evaluated(15), release.evaluated(6)
    borrowed = {**promotion_of(better), "version": same["candidate"]["agentVersion"]}
    assert failed_checks(cast, borrowed) == ["sameContents"]


def test_a_comparison_that_is_unfinished_or_on_the_search_part_does_not_pass(release, cast):
    sample = {"part": "search", "seed": "s", "holdOutShare": 0.1}
    proposal = release.act(release.propose(20), "evaluate", {"suiteId": SUITE, "sample": sample})
    assert failed_checks(cast, promotion_of(proposal)) == ["comparison.status"]
    run_jobs()
    assert failed_checks(cast, promotion_of(proposal)) == ["comparison.sample"]


@pytest.mark.parametrize(
    ("spec", "failed"),
    [
        ({}, []),
        ({"metrics": [{"name": "weightedYesShare", "minCandidate": 0.75, "maxDrop": 0}], "replay": {}}, []),
        ({"metrics": [{"name": "weightedYesShare", "minCandidate": 0.8}]}, ["metric.weightedYesShare.minCandidate"]),
        ({"metrics": [{"name": "weightedPrecisionAtK", "k": 3}]}, ["metric.weightedPrecisionAtK.k"]),
        ({"evidence": {"minCases": 20, "minWeight": 21}}, ["evidence.weightedYesShare.minWeight"]),
        ({"comparison": {"suite": {"id": SUITE}, "maxAgeHours": 1}}, ["comparison.freshness"]),
        ({"comparison": {"suite": {"id": SUITE, "version": "2.0.0"}, "maxAgeHours": 3}}, ["comparison.suite"]),
        ({"onlyRestrictedClasses": True}, ["classWeights.restrictedOnly"]),
    ],
)
def test_a_policy_adds_its_checks(release, cast, spec, failed):
    release.policy(spec)
    proposal = release.evaluated()
    with time_machine.travel(timezone.now() + timedelta(hours=2)):
        assert failed_checks(cast, promotion_of(proposal)) == failed


def test_waiving_the_verdict_leaves_the_policys_own_checks(release, cast):
    release.policy({"waive": ["verdict"], "metrics": [{"name": "weightedYesShare", "maxDrop": 0.1}], "replay": {}})
    assert failed_checks(cast, promotion_of(release.evaluated(3))) == []
    release.runner.answer = lambda call: (400, {}) if call["input"]["n"] else {"output": "answer 0"}
    assert failed_checks(cast, promotion_of(release.evaluated(9))) == [
        "metric.weightedYesShare.maxDrop",
        "replay.maxErrors",
    ]


def test_an_empty_policy_drops_nothing_and_each_waiver_drops_only_its_own_need(release):
    release.policy({})
    release.act(release.evaluated(6), "request", expect=422)
    release.policy({"waive": ["verdict"]}, version="1.1.0")
    assert release.act(release.propose(7), "request")["status"] == "in-review"
    release.policy({"waive": ["approval"]}, version="1.2.0")
    release.act(release.evaluated(8), "request", expect=422)
    assert release.act(release.evaluated(15), "request", expect=201)["status"] == "promoted"
    assert release.skill() == 15


def test_what_pawl_drafted_needs_a_person_whatever_is_waived(release):
    release.policy({"waive": ["verdict", "approval"]})
    proposal = release.propose()
    BlockChange.objects.update(drafter={"kind": "settings-optimizer"})
    assert release.act(proposal, "request")["status"] == "in-review"


def test_a_policy_can_ask_for_a_senior_but_not_let_the_author_approve(release, cast):
    release.policy({"approvals": {"separateApprover": False}})
    proposal = release.in_review(by=cast.admin)
    release.decide(proposal, expect=403)
    release.decide(proposal, by=cast.admin, expect=403)
    release.decide(proposal, by=cast.senior)


def test_a_wide_promotion_faces_the_gate_of_a_scope_that_would_follow_it(release, cast):
    release.policy({"waive": ["verdict", "approval"]})
    strict = {"metrics": [{"name": "weightedYesShare", "minCandidate": 0.9}]}
    release.policy(strict, release.segment("acme"), name="strict")
    wide = promotion_of(release.evaluated(15))
    assert failed_checks(cast, wide) == ["metric.weightedYesShare.minCandidate"]
    release.promoted(19, release.segment("acme"))
    assert cast.viewer.post(f"{PROMOTIONS}/check", wide, expect=200)["outcome"] == "would-promote"


def test_the_nearest_policy_applies(release, cast):
    def applying(**query):
        policy = cast.viewer.get(f"/v1/agents/{AGENT}/gate-policy", expect=200, **query)["policy"]
        return policy and policy["id"]

    assert applying(scopeKind="tenant") is None
    release.policy({}, name="wide")
    release.policy({}, release.segment("acme"), name="acme")
    within = {"scopeKind": "segment", "scopeId": cast.project.pk}
    assert applying(segment=["company:acme", "team:x"], **within) == "acme"
    assert applying(segment="company:globex", **within) == "wide"


def test_a_policy_keeps_its_scope_and_a_scope_has_one_policy(release):
    release.policy({})
    assert release.policy({}, expect=409)["error"]["code"] == "gate-policy-already-registered"
    assert release.policy({}, name="second", expect=409)["error"]["details"] == {"heldBy": "gate"}
    moved = release.policy({}, release.segment("acme"), version="2.0.0", expect=409)
    assert moved["error"]["code"] == "gate-policy-scope-changed"
    release.policy({}, version="0.9.0", expect=400)
    release.policy({"minScore": 1}, version="2.0.0", expect=400)


def test_only_an_admin_with_a_reason_asks_without_evidence_and_still_needs_the_approval(release, cast):
    release.policy({"waive": ["approval"]})
    cast.member.post("/v1/agents", {**AGENT_SPEC, "version": "2.0.0", "instructions": "Be brief."}, expect=201)
    body = {"version": "2.0.0", "scope": TENANT}
    cast.senior.post(PROMOTIONS, {**body, "reason": "An outage."}, expect=422)
    cast.admin.post(PROMOTIONS, {**body, "reason": " "}, expect=422)
    asked = cast.admin.post(PROMOTIONS, {**body, "reason": "An outage."}, expect=202)
    assert (asked["status"], asked["withoutEvidence"], release.live()["version"]) == ("pending-approval", True, "1.0.0")
    release.decide({"promotion": asked}, by=cast.admin, expect=403)
    assert release.decide({"promotion": asked})["approval"]["subjectRef"]["withoutEvidence"] is True
    assert release.live()["instructions"] == "Be brief."
    assert AuditEvent.objects.filter(action="live.promoted").latest("seq").data["withoutEvidence"] is True


def test_an_admins_reason_does_not_override_a_verdict_unless_they_say_so(release, cast):
    proposal, reason = release.evaluated(6), {"reason": "Legal needs it."}
    release.act(proposal, "request", reason, by=cast.admin, expect=422)
    release.act(proposal, "request", {**reason, "withoutEvidence": True}, by=cast.senior, expect=403)
    release.act(proposal, "request", {"withoutEvidence": True}, by=cast.admin, expect=400)
    asked = release.act(proposal, "request", {**reason, "withoutEvidence": True}, by=cast.admin)
    assert asked["promotion"]["withoutEvidence"] is True


def test_an_author_cannot_approve_their_change_when_another_promotes_its_version(release, cast):
    asked = cast.member.post(PROMOTIONS, promotion_of(release.evaluated(by=cast.reviewer)), expect=202)
    release.decide({"promotion": asked}, expect=403)
    release.decide({"promotion": asked}, by=cast.senior)
    assert release.skill() == 15
