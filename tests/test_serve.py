"""`pawl serve` as an operator runs it, on the back ends that the environment names."""

import os
import signal
import stat
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.support.release import AGENT, AGENT_SPEC, BLOCKS, TENANT
from tests.support.server import Server, private_database, wait_for


@pytest.fixture
def own_server(tmp_path):
    with private_database() as url:
        server = Server(tmp_path, url)
        yield server
        server.stop()


def is_down(server):
    with suppress(httpx.TransportError):
        return not httpx.get(f"{server.url}/health")
    return True


def test_commands_work_before_the_first_start_and_data_outlives_a_restart(own_server):
    own_server.pawl("create_tenant", "acme")
    token = own_server.pawl("create_token", "acme", "--service", "ci", "--role", "viewer").stdout.strip()
    for _ in range(2):
        own_server.start()
        assert httpx.get(f"{own_server.url}/v1/projects", headers={"authorization": f"Bearer {token}"}).is_success
        assert own_server.stop() == 0
        assert is_down(own_server)
    key = Path(own_server.environment["PAWL_DATA_DIR"], "secret-key")
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert "Traceback" not in own_server.log.read_text()


def test_nothing_outlives_a_killed_supervisor(own_server):
    os.kill(own_server.start().process.pid, signal.SIGKILL)
    wait_for(lambda: is_down(own_server), 10)


def test_a_password_link_leads_to_the_port_that_the_server_listens_on(server):
    link = server.pawl("add_member", server.workspace().slug, "newcomer", "--role", "viewer").stdout.strip()
    assert link.startswith(f"{server.url}/welcome/")
    assert httpx.get(link).status_code == 302


def test_a_second_server_on_the_same_port_says_so(server):
    done = server.pawl("serve", "--port", str(server.port), check=False)
    assert (done.returncode, "Cannot listen" in done.stderr) == (1, True)


def test_a_promotion_shows_on_the_very_next_request_in_every_process(server):
    workspace = server.workspace()
    admin = workspace.admin
    for block in BLOCKS:
        admin.post("/v1/blocks", json=block).raise_for_status()
    for version in ("1.0.0", "2.0.0"):
        admin.post("/v1/agents", json={**AGENT_SPEC, "version": version}).raise_for_status()
    policy = {"id": "open", "version": "1.0.0", "agentId": AGENT, "scope": TENANT}
    admin.post("/v1/gate-policies", json={**policy, "spec": {"waive": ["verdict", "approval"]}}).raise_for_status()

    def served():
        # A new connection each time, so that the requests spread over the web processes.
        return {
            admin.get(f"/v1/agents/{AGENT}/live", headers={"connection": "close"}).json()["version"] for _ in range(20)
        }

    assert served() == {"1.0.0"}
    admin.post(f"/v1/agents/{AGENT}/promotions", json={"version": "2.0.0", "scope": TENANT}).raise_for_status()
    assert served() == {"2.0.0"}


def test_a_body_sent_in_chunks_is_read(server):
    created = server.workspace().admin.post("/v1/orgs", content=iter([b'{"name": "North", ', b'"slug": "north"}']))
    assert created.status_code == 201, created.text


def test_an_answer_is_sent_whole_and_an_export_as_it_is_made(server):
    admin = server.workspace().admin
    assert int((answer := admin.get("/v1/projects")).headers["content-length"]) == len(answer.content)
    assert admin.get("/v1/audit/bundle").headers["transfer-encoding"] == "chunked"


def test_the_api_docs_load_nothing_from_elsewhere(server):
    page = httpx.get(f"{server.url}/docs/")
    assert "http" not in page.text
    assert httpx.get(f"{server.url}/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js").is_success
    assert "/v1/proposals" in httpx.get(f"{server.url}/openapi.json").json()["paths"]
