from concurrent.futures import ThreadPoolExecutor

from benchmarks.harness.agents import Comparison, http_runner, publish
from benchmarks.harness.pawl import Pawl
from benchmarks.harness.stub import Stub, template

WRITERS, LEAST_ROUNDS = 32, 3


def test_thirty_two_writers_during_an_evaluation_never_find_sqlite_locked(tmp_path):
    pawl = Pawl(tmp_path)
    with Stub(tmp_path) as stub, pawl.server() as server:
        tenant = pawl.tenant()
        publish(tenant.admin, "support", "1.0.0", template(50))
        comparison = Comparison(tenant, http_runner(stub.agent_url(20)), 1500)

        def write(writer):
            """Any answer but success raises."""
            rounds = 0
            while rounds < LEAST_ROUNDS or comparison.read()["status"] == "evaluating":
                rounds += 1
                name = f"{writer}-{rounds}"
                tenant.agent.call("POST", "/v1/runs", {"agentId": "support", "input": name, "output": "x"})
                script = {"name": name, "language": "python", "content": "pass"}
                action = {"kind": "script.upsert", "payload": script, "reasoning": "Why not."}
                item = tenant.agent.call("POST", "/api/proposals", action, headers={"idempotency-key": name})
                tenant.reviewer.call("POST", f"/api/proposals/{item['id']}/approve", {})
            return rounds

        comparison.start()
        with ThreadPoolExecutor(WRITERS) as pool:
            rounds = sum(pool.map(write, range(WRITERS)))
        comparison.wait()
        assert tenant.admin.call("GET", "/api/proposals/board?status=applied")["total"] == rounds
        print(f"{3 * rounds} writes")
    assert "locked" not in server.log.read_text()
    pawl.command("verify_audit", tenant.slug)
