"""The client, the CI command, the official MCP client and the webhook verifier against `pawl serve`."""

import asyncio
import sys
import threading
from pathlib import Path

import pawl_client
import pytest
from mcp import Client, StdioServerParameters
from pawl_client import Pawl, Runner, ci
from standardwebhooks import Webhook

from core.signing import new_webhook_secret
from tests.support.release import AGENT, AGENT_SPEC, BLOCKS, CASES, SETTINGS, SUITE, TENANT
from tests.support.server import wait_for

SEGMENT = {"company": "acme"}


def answer(replay):
    n = replay.input["n"]
    return f"answer {n}" if n < replay.settings[SETTINGS]["skill"] or "carefully" in replay.instructions else "no idea"


@pytest.fixture
def team(server, monkeypatch):
    team, secret = server.workspace(), new_webhook_secret()
    monkeypatch.setenv("PAWL_URL", server.url)
    monkeypatch.setenv("PAWL_TOKEN", team.tokens["member"])
    with Runner(answer, secret).server(0) as runner:
        threading.Thread(target=runner.serve_forever, args=(0.01,), daemon=True).start()
        cases = (f"/v1/eval-suites/{SUITE}/versions/from-cases", {"version": "1.0.0", "cases": CASES})
        for path, body in [*(("/v1/blocks", block) for block in BLOCKS), ("/v1/agents", AGENT_SPEC), cases]:
            team.admin.post(path, json=body).raise_for_status()
        endpoint = {"kind": "http", "url": f"http://127.0.0.1:{runner.server_port}", "secret": secret}
        team.admin.put(f"/v1/agents/{AGENT}/runner", json=endpoint).raise_for_status()
        yield team
        runner.shutdown()


def test_a_segment_is_proposed_for_in_the_project_where_the_client_looks_it_up(team):
    shop = team.admin.post("/v1/projects", json={"name": "Shop", "slug": "shop"}).json()["id"]
    team.admin.post("/v1/agents", json={**AGENT_SPEC, "id": "clerk", "projectId": shop}).raise_for_status()
    with Pawl() as pawl:
        proposal = pawl.propose("clerk", {"skill": 15}, hypothesis="More skill.", segments=SEGMENT)
    assert team.admin.get(f"/v1/proposals/{proposal.id}").json()["scope"]["projectId"] == team.project_id


def test_a_running_client_and_a_webhook_follow_a_segments_release_and_rollback(team, stub):
    receiver, secret = stub(dict), new_webhook_secret()
    channel = {"name": "ops", "kind": "webhook", "url": receiver.url, "secret": secret}
    team.admin.post("/v1/notification-channels", json=channel).raise_for_status()
    with Pawl(refresh_seconds=0.1) as pawl:

        def skill(segments):
            return pawl.live(AGENT, segments=segments).settings[SETTINGS]["skill"]

        assert skill(SEGMENT) == 5
        proposal = pawl.propose(AGENT, {"skill": 15}, hypothesis="More skill.", segments=SEGMENT)
        pawl.evaluate(proposal.id, SUITE)
        assert pawl.wait_for_verdict(proposal.id).evaluation.paired.fixed == 10
        pawl.request_review(proposal.id)
        team.reviewer.post(f"/api/proposals/{proposal.id}/approve", json={"note": "Good."}).raise_for_status()
        decision = pawl.wait_for_decision(proposal.id)
        assert (decision.approved, decision.note) == (True, "Good.")
        wait_for(lambda: skill(SEGMENT) == 15)
        assert skill({"company": "other"}) == 5
        team.reviewer.post(f"/v1/proposals/{proposal.id}/rollback", json={}).raise_for_status()
        wait_for(lambda: skill(SEGMENT) == 5)
    wait_for(lambda: len(receiver.raw_calls) == 4)
    messages = [Webhook(secret).verify(body, headers) for _, headers, body in receiver.raw_calls]
    assert [(message["type"], message["data"]["proposalId"]) for message in messages] == [
        (f"proposal.{event}", proposal.id) for event in ("review_needed", "decided", "applied", "rolled_back")
    ]


def test_an_agent_carries_out_its_approved_action_with_every_json_type_intact(team):
    team.admin.post("/api/action-kinds", json={"kind": "refund", "schema": {"type": "object"}}).raise_for_status()

    async def refund():
        async with pawl_client.AsyncPawl() as pawl:
            action = await pawl.propose_action("refund", {"notify": False, "n": 1.0, "id": "007"}, reasoning="Late.")
            approved = team.reviewer.post(f"/api/proposals/{action.id}/approve", json={})
            assert '{"notify":false,"n":1.0,"id":"007"}' in approved.text
            assert (await pawl.wait_for_decision(action.id)).approved
            return await pawl.report_applied(action.id)

    assert asyncio.run(refund()).status == "applied"


def test_the_ci_command_exits_with_zero_only_for_a_pass_or_no_change(team, tmp_path, capsys):
    def run(name, content, *options, suite=SUITE):
        (tmp_path / name).write_text(content)
        code = ci.main([AGENT, str(tmp_path / name), "--suite", suite, *options])
        return code, "".join(capsys.readouterr())

    def check(outcome, code, said):
        assert outcome[0] == code and said in outcome[1], outcome

    better = ("prompt.txt", "Answer {{ n }} carefully.\n")
    check(run("prompt.txt", "Answer question {{ n }}.\n"), 0, "nothing to propose")
    check(run("tuning.yaml", "skill: 1"), 1, "did not pass")
    check(run("tuning.toml", "skill = -1"), 2, "minimum")
    check(run(*better, suite="absent"), 2, "No such")
    check(run(*better), 0, "| 20 | 25.0% | 100.0% | +75.0 (")
    check(run(*better, "--request"), 0, "waits for a reviewer")
    check(run(*better, suite="another"), 2, "not on another")
    policy = {
        "id": "gate",
        "version": "1.0.0",
        "agentId": AGENT,
        "scope": TENANT,
        "spec": {"evidence": {"minCases": 99}},
    }
    team.admin.post("/v1/gate-policies", json=policy).raise_for_status()
    check(run("tuning.json", '{"skill": 20}', "--request"), 1, "99")


def test_an_agent_proposes_over_mcp_and_reads_the_fate_but_cannot_decide(team, server):
    namespace = team.admin.post("/v1/namespaces", json={"name": "support"}).raise_for_status().json()["id"]
    settings = {
        "PAWL_URL": server.url,
        "PAWL_TOKEN": team.tokens["service"],
        "PYTHONPATH": str(Path(pawl_client.__file__).parents[1]),
    }
    program = StdioServerParameters(command=sys.executable, args=["-m", "pawl_client.mcp_server"], env=settings)

    async def converse(client):
        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            return result.structured_content

        assert {tool.name for tool in (await client.list_tools()).tools} == {
            *("search_memory", "get_configuration", "get_status"),
            *("propose_memory", "propose_change", "propose_action", "request_review"),
        }
        assert (await call("get_configuration", agent_id=AGENT))["settings"] == {SETTINGS: {"skill": 5}}
        change = await call("propose_change", agent_id=AGENT, hypothesis="More.", values={"skill": 15}, suite_id=SUITE)
        assert (await call("get_status", kind="change", id=change["id"], wait_seconds=50))["status"] == "evaluated"
        assert (await call("request_review", proposal_id=change["id"]))["status"] == "in-review"
        assert team.service.post(f"/api/proposals/{change['id']}/approve", json={}).status_code == 403

        script = {"name": "cleanup", "language": "python", "content": "print(1)"}
        action = await call("propose_action", kind="script.upsert", payload=script, reasoning="Tidy.")
        assert await call("get_status", kind="action", id=action["id"]) == {"status": "pending"}
        team.reviewer.post(f"/api/proposals/{action['id']}/reject", json={"note": "Not now."}).raise_for_status()
        assert await call("get_status", kind="action", id=action["id"]) == {"status": "rejected", "note": "Not now."}

        fact = "The office is in Oslo."
        memory = await call("propose_memory", namespace_id=namespace, text=fact, source_content=fact)
        assert (await call("get_status", kind="memory", id=memory["id"]))["state"] == "proposed"
        found = await call("search_memory", namespace_id=namespace, query="Where is the office?", purpose="answer")
        assert found["memories"] == []

        refused = await client.call_tool("propose_change", {"agent_id": "absent", "hypothesis": "h", "template": "t"})
        assert refused.is_error and "No such agent" in refused.content[0].text

    async def main():
        async with Client(program) as client:
            await converse(client)

    asyncio.run(main())
