import pytest
from kindgi.client import ConflictError, Kindgi, comparison_of

from tests.support.server import wait_for


def test_the_kindgi_client_judges_runs_builds_a_test_set_and_compares_on_it(server, stub):
    workspace = server.workspace(people=("admin",))
    admin, project = workspace.admin, workspace.project_id
    client = Kindgi(base_url=server.url, token=workspace.tokens["admin"])
    for version in ("1.0.0", "2.0.0"):
        admin.post("/v1/agents", json={"id": "acme.find", "version": version, "name": "Find", "instructions": "Find."})
    ranked = {"1.0.0": [{"id": "bad"}, {"id": "good"}], "2.0.0": [{"id": "good"}, {"id": "new"}]}
    runner = stub(lambda body: {"output": ranked[body["agentVersion"]]})
    admin.put("/v1/agents/acme.find/runner", json={"kind": "http", "url": runner.url}).raise_for_status()

    scope = {"kind": "agent", "projectId": project, "agentId": "acme.find"}
    expert = client.judge_classes.create(
        scope=scope, name="expert", weight=1, assertable_by={"principalKinds": ["user"]}
    )
    assert client.judge_classes.update(expert.id, weight=2).weight == client.judge_classes.get(expert.id).weight == 2
    assert [len(client.judge_classes.list(scope_kind=kind).data) for kind in ("agent", "project")] == [1, 0]
    for number in range(12):
        run = admin.post("/v1/runs", json={"agentId": "acme.find", "input": number, "output": ranked["1.0.0"]}).json()
        for item, verdict in zip(run["items"], ("no", "yes"), strict=True):
            made = client.judgments.create(run_id=run["id"], item=item, verdict=verdict, judge_class_id=expert.id)
    assert client.judgments.get(made.id).item_value == {"id": "good"}
    assert (
        len(client.judgments.list(agent_id="acme.find", verdict="no", scope_kind="project", scope_id=project).data)
        == 12
    )

    built = client.eval_suites.build_from_judgments(
        "acme.set", version="1.0.0", project_id=project, agent_id="acme.find"
    )
    assert built.case_count == len(client.eval_suites.list_cases("acme.set", "1.0.0").data) == 12
    assert client.eval_suites.list(kind="judged", name="acme").data == [client.eval_suites.list().data[0]]
    assert client.eval_suites.get("acme.set").version == "1.0.0"

    def finished(started):
        return wait_for(lambda: (run := client.eval_runs.get(str(started.run_id))).completed_at and run)

    start = {"project_id": project, "agent_ref": {"agentId": "acme.find", "version": "2.0.0"}}
    assert client.eval_runs.start("acme.set", **start, dry_run=True).dry_run_preview["cases"] == 12
    assert runner.calls == []
    run = finished(client.eval_runs.start("acme.set", **start, k=1, class_weights="restricted-only"))
    result = comparison_of(run)
    at_k, case = result.summary.metrics.weighted_precision_at_k, result.per_case[0]
    assert (at_k.baseline, at_k.candidate, [item.key for item in case.changes.new]) == (0, 1, ["new"])

    client.judgments.create(run_id=case.run_ids[0], item={"key": "new"}, verdict="yes", judge_class_id=expert.id)
    again = finished(client.eval_runs.rescore(str(run.run_id)))
    assert again.comparison.rescore_of == str(run.run_id)
    assert comparison_of(again).summary.metrics.weighted_yes_share.fresh_weight == 2
    assert len(client.eval_runs.list(suite_id="acme.set", status="completed", from_=again.started_at).data) == 1
    with pytest.raises(ConflictError):
        client.eval_runs.cancel(str(run.run_id))
    assert client.judgments.unregister(made.id).unregistered and client.judge_classes.unregister(expert.id).unregistered
