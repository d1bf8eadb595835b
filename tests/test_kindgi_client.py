"""The published kindgi client, unchanged, against a real server and its worker."""

from fnmatch import fnmatch

import pytest
from kindgi.client import ConflictError, Kindgi, NotFoundError, comparison_of
from kindgi.client._resources import OPERATIONS

from tests.support.release import AGENT, AGENT_SPEC, BLOCKS, CASES, SETTINGS, SUITE, TENANT, answer, draft
from tests.support.server import wait_for

SUPPORTED = """
    orgs.list orgs.create orgs.get projects.list projects.create projects.get projects.getDefault
    blocks.list blocks.publish blocks.get blocks.versions.list blocks.versions.get
    agents.list agents.publish agents.get agents.listVersions agents.getVersion agents.deriveVersion
    agents.live.* agents.promotions.* agents.gatePolicy.resolve gatePolicies.list gatePolicies.publish gatePolicies.get
    approvals.list approvals.get approvals.complete judgments.* judgeClasses.*
    evalSuites.list evalSuites.get evalSuites.buildFromJudgments evalSuites.listCases
    evalRuns.start evalRuns.list evalRuns.get evalRuns.cancel evalRuns.rescore proposals.* improvementPasses.*
"""


@pytest.fixture
def called(monkeypatch):
    ids, request = set(), Kindgi._request

    def noting(self, operation, **options):
        result = request(self, operation, **options)
        ids.add(operation.id)
        return result

    monkeypatch.setattr(Kindgi, "_request", noting)
    return ids


def test_every_supported_operation_works_through_a_whole_release(server, stub, called):
    workspace = server.workspace()
    admin, reviewer, member = (
        Kindgi(base_url=server.url, token=workspace.tokens[role]) for role in ("admin", "reviewer", "member")
    )
    project = make_places(admin)
    runner = stub(answer)
    publish(admin, project)
    workspace.admin.put(f"/v1/agents/{AGENT}/runner", json={"kind": "http", "url": runner.url}).raise_for_status()
    cases = {"version": "1.0.0", "cases": CASES}
    workspace.admin.post(f"/v1/eval-suites/{SUITE}/versions/from-cases", json=cases).raise_for_status()
    judge(admin, workspace, project)
    release_a_proposal(admin, reviewer, member, project)
    release_a_version(admin, reviewer, member, project, runner)
    improve(member, runner)
    assert called >= {name for name in OPERATIONS for pattern in SUPPORTED.split() if fnmatch(name, pattern)}
    assert "whole" in server.pawl("verify_audit", workspace.slug).stdout


def make_places(admin):
    org = admin.orgs.create(name="Europe", slug="eu")
    assert admin.orgs.get(org.id).slug == admin.orgs.list(name_contains="euro").data[0].slug == "eu"
    shop = admin.projects.create(name="Shop", slug="shop", org_id=org.id)
    assert admin.projects.get(shop.id).org_id == admin.projects.list(org_id=org.id).data[0].org_id == org.id
    with pytest.raises(ConflictError):
        admin.orgs.create(name="Again", slug="eu")
    return admin.projects.get_default().id


def publish(admin, project):
    tunable = {"properties": {"skill": {"type": "integer", "minimum": 0, "maximum": 20, "x-kindgi-tunable": True}}}
    admin.blocks.publish({**BLOCKS[0], "projectId": project, "content": {"values": {"skill": 5}, "schema": tunable}})
    admin.blocks.publish({**BLOCKS[1], "projectId": project})
    assert [block.id for block in admin.blocks.list(kind="settings").data] == [SETTINGS]
    assert admin.blocks.get(SETTINGS).content == admin.blocks.versions.get(SETTINGS, "1.0.0").content
    assert len(admin.blocks.versions.list(SETTINGS).data) == 1
    vendor = {
        "capabilities": [{"needs": []}],
        "tools": [{"id": "t", "version": "^1"}],
        "retrieval": [],
        "guardrails": [],
    }
    admin.agents.publish({**AGENT_SPEC, **vendor, "projectId": project})
    assert admin.agents.get(AGENT).pins_digest == admin.agents.get_version(AGENT, "1.0.0").pins_digest
    assert admin.agents.list().data[0].tools == admin.agents.list_versions(AGENT).data[0].tools
    with pytest.raises(NotFoundError):
        admin.agents.get("nobody")


def judge(admin, workspace, project):
    expert = admin.judge_classes.create(scope=TENANT, name="expert", weight=2)
    assert admin.judge_classes.update(expert.id, weight=3).weight == admin.judge_classes.get(expert.id).weight == 3
    assert [found.id for found in admin.judge_classes.list().data] == [expert.id]
    run = workspace.member.post("/v1/runs", json={"agentId": AGENT, "input": {"n": 9}, "output": "no idea"}).json()
    judgment = admin.judgments.create(run_id=run["id"], item={"key": "answer"}, verdict="no", judge_class_id=expert.id)
    assert admin.judgments.get(judgment.id).run.output == "no idea"
    assert admin.eval_suites.build_from_judgments(
        "judged", version="1.0.0", project_id=project, agent_id=AGENT
    ).case_count
    assert admin.eval_suites.list_cases("judged", "1.0.0").data[0].items[0].total_weight == 3
    assert admin.eval_suites.list_cases(SUITE, "1.0.0", limit=5).has_more
    assert admin.eval_suites.get("judged").kind == admin.eval_suites.list().data[0].kind == "judged"
    admin.judgments.unregister(judgment.id)
    admin.judge_classes.unregister(expert.id)
    assert admin.judgments.list(run_id=run["id"]).data == []


def release_a_proposal(admin, reviewer, member, project):
    path = [{"key": "company", "value": "acme"}]
    scope = {"kind": "segment", "projectId": project, "path": path}
    admin.gate_policies.publish(id="gate", version="1.0.0", agent_id=AGENT, scope=TENANT, spec={"replay": {}})
    assert admin.gate_policies.get("gate").spec == admin.gate_policies.list(agent_id=AGENT).data[0].spec
    assert admin.agents.gate_policy.resolve(AGENT, scope_kind="project", scope_id=project).policy.id == "gate"
    assert member.proposals.withdraw(member.proposals.create(draft(6)).id, reason="Too small.").status == "withdrawn"

    proposal = member.proposals.create(draft(15, scope))
    for start in (
        lambda: member.proposals.evaluate(proposal.id, suite_id=SUITE),
        lambda: member.proposals.rescore(proposal.id),
    ):
        assert start().status == "evaluating"
        wait_for(lambda: member.proposals.get(proposal.id).status != "evaluating")
    [listed] = member.proposals.list(status="evaluated", scope_kind="segment", scope_id=project, segments=path).data
    comparison = comparison_of(member.eval_runs.get(listed.evaluation.eval_run_id))
    assert (comparison.summary.metrics.weighted_yes_share.candidate, len(comparison.per_case)) == (0.75, 20)

    approval_id = member.proposals.request(proposal.id).promotion.approval_id
    assert reviewer.approvals.get(approval_id).id == reviewer.approvals.list(status="pending").data[0].id
    assert reviewer.approvals.complete(approval_id, decision="approve").approval.status == "approved"
    served = member.agents.live.resolve(AGENT, project_id=project, segments=path).version
    assert (served, member.agents.live.resolve(AGENT).version) == (listed.candidate.agent_version, "1.0.0")
    assert len(member.agents.live.list(AGENT).data) == 2
    assert reviewer.proposals.rollback(proposal.id).status == "rolled-back"


def release_a_version(admin, reviewer, member, project, runner):
    def start(skill):
        member.blocks.publish(
            {**BLOCKS[0], "projectId": project, "version": f"{skill}.0.0", "content": {"values": {"skill": skill}}}
        )
        pins = {"settings": {SETTINGS: f"{skill}.0.0"}}
        version = member.agents.derive_version(AGENT, {"from": "1.0.0", "pins": pins}).version
        reference = {"agentId": AGENT, "version": version}
        return version, member.eval_runs.start(SUITE, project_id=project, agent_ref=reference).run_id

    version, run_id = start(18)
    wait_for(lambda: member.eval_runs.get(run_id).status == "completed")
    rescored = admin.eval_runs.rescore(run_id).run_id
    wait_for(lambda: rescored in [run.run_id for run in member.eval_runs.list(status="completed").data])
    scope = {"kind": "project", "projectId": project}
    body = {"version": version, "scope": scope, "evalRunId": str(run_id)}
    assert member.agents.promotions.check(AGENT, body).outcome == "needs-approval"
    for undo in (reviewer.agents.live.rollback, reviewer.agents.live.unpin):
        promotion = member.agents.promotions.create(AGENT, body)
        reviewer.approvals.complete(promotion.approval_id, decision="approve")
        assert member.agents.promotions.get(AGENT, promotion.id).status == "promoted"
        assert undo(AGENT, scope=scope).from_version == version
    assert len(member.agents.promotions.list(AGENT, scope_kind="project", scope_id=project).data) == 4

    runner.answer = lambda call: (429, {}, {"retry-after": "5"})
    assert member.eval_runs.cancel(start(19)[1]).status == "cancelled"


def improve(member, runner):
    started = member.proposals.improve(agent_id=AGENT, scope=TENANT, suite_id=SUITE)
    assert member.improvement_passes.get(started.id).id == member.improvement_passes.list().data[0].id
    assert member.improvement_passes.cancel(started.id).status == "cancelled"
