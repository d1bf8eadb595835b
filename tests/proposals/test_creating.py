import pytest

from proposals.models import Proposal
from proposals.services.blocks import earlier_attempts
from tests.support.release import AGENT, AGENT_SPEC, PROMPT, SETTINGS, SUITE, draft


def prompt_draft(template):
    return {**draft(), "tier": "prompt-block", "change": {"blockId": PROMPT, "content": {"template": template}}}


def test_the_same_change_for_the_same_scope_is_one_proposal(release, cast):
    first = release.propose()
    again = cast.admin.post("/v1/proposals", {**draft(), "hypothesis": "Other words."})
    assert (again.status_code, again["X-Proposal-Deduped"], again.json()["id"]) == (200, "true", first["id"])
    assert release.propose(scope=release.segment("acme"))["id"] != first["id"]


def test_a_withdrawn_change_can_be_proposed_again(release):
    first = release.act(release.propose(), "withdraw", {"reason": "Too early."}, expect=200)
    assert release.propose()["id"] != first["id"]


def test_every_json_type_and_the_order_of_keys_survive(release, cast):
    values = {"skill": 9, "notify": False, "n": 1.0, "id": "007", "big": 2**70, "huge": 1e100, "none": None}
    body = {**draft(), "change": {"blockId": SETTINGS, "content": {"values": values}}}
    stored = release.get(cast.member.post("/v1/proposals", body, expect=201))["change"]["content"]["values"]
    assert repr(stored) == repr(values)


@pytest.mark.parametrize(
    ("body", "status", "named"),
    [
        (draft(5), 400, "same as"),
        (draft(-1), 400, "minimum"),
        (draft(from_version="9.9.9"), 404, "agent version"),
        ({**draft(), "agentId": "nobody"}, 404, "agent"),
        ({**draft(), "tier": "prompt-block"}, 400, "does not pin"),
        ({**draft(), "change": {"blockId": SETTINGS, "content": {}}}, 400, "values"),
        ({**draft(), "change": {"blockId": SETTINGS, "content": {"template": "x"}}}, 400, "values"),
        (draft(scope={"kind": "org", "orgId": "00000000-0000-4000-8000-000000000000"}), 400, "orgId"),
        (draft(scope={"kind": "tenant", "projectId": "x"}), 400, "projectId"),
        (prompt_draft("{% if %}"), 400, "Liquid"),
        (prompt_draft("Use the key ghp_" + "a1B2c3D4e5F6" * 3), 400, "secret"),
    ],
)
def test_a_bad_proposal_is_refused_with_its_cause(release, cast, body, status, named):
    assert named in cast.member.post("/v1/proposals", body, expect=status)["error"]["message"]
    assert not Proposal.objects.exists()


def test_evidence_names_at_most_a_hundred_judgments(release, cast):
    body = {**draft(), "evidence": {"judgmentIds": [f"j{n}" for n in range(130)]}}
    evidence = cast.member.post("/v1/proposals", body, expect=201)["evidence"]
    assert (len(evidence["judgmentIds"]), evidence["judgmentCount"]) == (100, 130)


def test_the_list_filters_by_agent_tier_and_exact_scope(release, cast):
    everyone, acme = release.propose(), release.propose(scope=release.segment("a:b/c"))
    prompt = cast.member.post("/v1/proposals", prompt_draft("Be brief."), expect=201)

    def listed(**query):
        return [row["id"] for row in cast.viewer.get("/v1/proposals", expect=200, **query)["data"]]

    assert listed(agentId=AGENT) == [prompt["id"], acme["id"], everyone["id"]]
    assert listed(agentId="other") == listed(scopeKind="project", scopeId=cast.project.pk) == []
    assert listed(tier="prompt-block") == [prompt["id"]]
    assert listed(scopeKind="tenant", tier="settings-block") == [everyone["id"]]
    assert listed(scopeKind="segment", scopeId=cast.project.pk, segment="company:a:b/c") == [acme["id"]]


@pytest.mark.parametrize(
    "query",
    [
        {"scopeKind": "org"},
        {"scopeKind": "galaxy"},
        {"scopeKind": "project", "scopeId": "seven"},
        {"scopeKind": "tenant", "scopeId": "00000000-0000-4000-8000-000000000000"},
        {"scopeId": "00000000-0000-4000-8000-000000000000"},
        {"scopeKind": "segment", "scopeId": "00000000-0000-4000-8000-000000000000"},
        {"scopeKind": "segment", "scopeId": "00000000-0000-4000-8000-000000000000", "segment": "no-colon"},
        {"segment": "company:acme"},
    ],
)
def test_a_malformed_scope_filter_is_scope_invalid(cast, query):
    assert cast.viewer.get("/v1/proposals", expect=400, **query)["error"]["code"] == "scope-invalid"


@pytest.mark.parametrize("query", [{"status": "pending"}, {"tier": "memory"}])
def test_an_unknown_status_or_tier_is_bad_input(cast, query):
    assert cast.viewer.get("/v1/proposals", expect=400, **query)["error"]["code"] == "bad-input"


def test_evaluating_publishes_versions_that_serve_nobody_and_that_no_range_picks(release, cast):
    proposal = release.evaluated()
    candidate = cast.viewer.get(f"/v1/agents/{AGENT}/versions/{proposal['candidate']['agentVersion']}", expect=200)
    assert candidate["derivedFrom"]["proposalId"] == proposal["id"]
    assert (candidate["pins"]["settings"], release.skill()) == ({SETTINGS: "1.0.1"}, 5)

    def pinned_by(version):
        cast.admin.post("/v1/agents", {**AGENT_SPEC, "version": version}, expect=201)
        return cast.viewer.get(f"/v1/agents/{AGENT}", expect=200)["pins"]["settings"][SETTINGS]

    assert pinned_by("2.0.0") == "1.0.0"
    release.decide(release.act(proposal, "request"))
    assert pinned_by("3.0.0") == "1.0.1"


def test_an_evaluation_that_cannot_start_changes_nothing(release):
    proposal = release.propose()
    release.act(proposal, "evaluate", {"suiteId": "missing"}, expect=404)
    release.act(proposal, "evaluate", {"suiteId": SUITE, "confidence": 0.5}, expect=400)
    assert {**release.get(proposal), "requestId": ""} == {**proposal, "requestId": ""}


def test_earlier_attempts_are_other_changes_to_the_block_and_not_trials_of_the_live_version(release, cast):
    live = release.promoted(10)
    version = live["candidate"]["agentVersion"]
    trial = {"agentRef": {"agentId": AGENT, "version": version}, "overrides": {"settings": {SETTINGS: {"skill": 11}}}}
    assert cast.member.post(f"/v1/eval-suites/{SUITE}/runs", trial).status_code < 300
    latest = Proposal.objects.get(pk=release.evaluated(20, from_version=version)["id"])
    assert [str(run.pk) for run in earlier_attempts(cast.member.actor, latest)] == [live["evaluation"]["evalRunId"]]
