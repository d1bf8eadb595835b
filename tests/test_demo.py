import re
from collections import Counter

import httpx
import pytest

from examples.ticket_router.router import TEST_SET, Router, read_labelled
from examples.ticket_router.settings import BLOCK_ID, Settings
from tests.support.server import Server, free_port, wait_for


class Demo(Server):
    def start(self):
        self.log.write_text("")
        super().start("demo")
        self.password = wait_for(lambda: re.search(r"Password: (\S+)", self.log.read_text()))[1]
        return self

    def api(self):
        own = {"PAWL_DATA_DIR": self.environment["PAWL_DATA_DIR"] + "/demo", "DATABASE_URL": "", "REDIS_URL": ""}
        token = Server(self.log.parent, **own).pawl("create_token", "demo", "--user", "demo").stdout.strip()
        return httpx.Client(base_url=self.url, timeout=60, headers={"authorization": f"Bearer {token}"})

    def signs_in(self):
        with httpx.Client(base_url=self.url, timeout=60) as browser:
            form = {"username": "demo", "password": self.password}
            form["csrfmiddlewaretoken"] = browser.get("/sign-in/").cookies["csrftoken"]
            return browser.post("/sign-in/", data=form).is_redirect


def board_kinds(api, status):
    return [item["kind"] for item in api.get("/api/proposals/board", params={"status": status}).json()["items"]]


@pytest.fixture
def demo(tmp_path):
    """Its surroundings name a real installation's database, which it must leave alone, and a missing model."""
    running = Demo(
        tmp_path, f"sqlite:///{tmp_path}/real.sqlite3", PAWL_EMBEDDING_MODEL=str(tmp_path / "absent")
    ).start()
    yield running
    running.stop()


def test_the_demo_brings_really_evaluated_proposals_and_keeps_the_visitors_decision(demo, tmp_path):
    api = demo.api()
    proposals = {each["status"]: each for each in api.get("/v1/proposals").json()["data"]}
    assert proposals.keys() == {"in-review", "not-better", "promoted"}
    waiting = proposals["in-review"]
    better = Settings(features="characters", neighbours=7, rarity_weight=1, sharpness=2)
    assert waiting["evaluation"]["candidate"] == Router.from_file().accuracy(read_labelled(TEST_SET), better)
    assert demo.url in demo.log.read_text()
    assert demo.signs_in()
    assert "running from" in demo.pawl("demo", "--port", str(free_port()), check=False).stderr

    api.post(f"/v1/approvals/{waiting['promotion']['approvalId']}/complete", json={"decision": "approve"})
    wait_for(lambda: "without its example memories: The embedding model" in demo.log.read_text())
    assert demo.stop() == 0
    del demo.environment["PAWL_EMBEDDING_MODEL"]
    demo.start()

    assert Counter(each["status"] for each in api.get("/v1/proposals").json()["data"]) == {
        "promoted": 2,
        "not-better": 1,
    }
    assert api.get("/v1/agents/ticket-router/live").json()["settings"][BLOCK_ID] == better.values()
    assert demo.signs_in()
    assert board_kinds(api, "pending").count("app.file_upsert") == 1
    wait_for(lambda: "example memories" in demo.log.read_text(), 200)
    states = Counter(each["state"] for each in api.get("/v1/candidates").json()["data"])
    assert states == {"active": 1, "review_required": 1, "quarantined": 1}, demo.log.read_text()
    assert not (tmp_path / "real.sqlite3").exists()
    assert "Traceback" not in demo.log.read_text()
