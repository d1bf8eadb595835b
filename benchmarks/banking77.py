"""The main job on real input: BANKING77, a real server and worker, and a second person in a real browser.

python -m benchmarks.banking77 FOLDER   (the folder with train.csv and test.csv; needs Chromium on PATH)
"""

import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_urlsafe
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness.agents import http_runner
from benchmarks.harness.pawl import Pawl, Tenant
from benchmarks.harness.processes import program, wait_for
from benchmarks.harness.report import heading, row, scratch_folder
from examples.ticket_router.router import Router, read_labelled
from examples.ticket_router.server import serving
from examples.ticket_router.settings import BLOCK_ID, Settings, schema

AGENT, SUITE = "ticket-router", "banking77"
CURRENT = Settings()
CANDIDATE = Settings(features="characters", neighbours=7, rarity_weight=1, sharpness=2)


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise SystemExit(f"{what}: found {found!r}, not {wanted!r}.")


def publish(tenant: Tenant, runner_url: str) -> None:
    content = {"values": CURRENT.values(), "schema": schema()}
    tenant.admin.call(
        "POST", "/v1/blocks", {"id": BLOCK_ID, "version": "1.0.0", "kind": "settings", "content": content}
    )
    agent = {"id": AGENT, "version": "1.0.0", "name": "Ticket router", "instructions": "Name the ticket's queue."}
    tenant.admin.call("POST", "/v1/agents", agent | {"settings": [{"id": BLOCK_ID, "version": "1.0.0"}]})
    tenant.admin.call("PUT", f"/v1/agents/{AGENT}/runner", http_runner(runner_url, 8))


def evaluated(tenant: Tenant) -> Any:
    """The admin's proposal for one customer, once the worker has compared it."""
    project_id = tenant.admin.call("GET", "/v1/projects/default")["id"]
    draft = {
        "agentId": AGENT,
        "fromVersion": "1.0.0",
        "scope": {"kind": "segment", "projectId": project_id, "path": [{"key": "company", "value": "acme"}]},
        "tier": "settings-block",
        "change": {"blockId": BLOCK_ID, "content": {"values": CANDIDATE.values()}},
        "hypothesis": "Runs of letters and a weighted vote route more tickets to the right queue.",
    }
    path = f"/v1/proposals/{tenant.admin.call('POST', '/v1/proposals', draft)['id']}"
    tenant.admin.call("POST", f"{path}/evaluate", {"suiteId": SUITE})
    wait_for(lambda: tenant.admin.call("GET", path)["status"] != "evaluating", 900, every=0.2)
    return tenant.admin.call("GET", path)


def served(tenant: Tenant) -> dict[str, str]:
    def name_for(company: str) -> str:
        live = tenant.agent.call("GET", f"/v1/agents/{AGENT}/live", params={"segment": f"company:{company}"})
        values = live["settings"][BLOCK_ID]
        return "candidate" if values == CANDIDATE.values() else "current" if values == CURRENT.values() else "other"

    return {company: name_for(company) for company in ("acme", "globex")}


@contextmanager
def second_person(pawl: Pawl, tenant: Tenant) -> Iterator[Page]:
    """A new reviewer, who sets a password by the one-time link and signs in."""
    link = pawl.command("add_member", tenant.slug, "second", "--role", "reviewer").split()[-1]
    password = token_urlsafe()
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program("chromium")) as browser:
        page = browser.new_page(base_url=pawl.url)
        page.goto(link)
        for field in page.locator("input[type=password]").all():
            field.fill(password)
        page.locator("form button").click()
        page.wait_for_url(lambda url: "/welcome/" not in url)
        yield page


def release_and_roll_back(page: Page, tenant: Tenant, proposal_id: str) -> None:
    def report(step: str, status: str, for_acme: str) -> None:
        expect("The status", tenant.agent.call("GET", f"/v1/proposals/{proposal_id}")["status"], status)
        expect(step, live := served(tenant), {"acme": for_acme, "globex": "current"})
        row(step, status, *live.values())

    heading("Step", "Status", "Served to company:acme", "Served to company:globex")
    tenant.admin.call("POST", f"/v1/proposals/{proposal_id}/request")
    report("Review requested", "in-review", "current")
    page.goto(f"/proposals/{proposal_id}")
    with page.expect_navigation():
        page.get_by_role("button", name="Approve").click()
    report("Approved in the browser", "promoted", "candidate")
    page.goto(f"/proposals/{proposal_id}")
    page.get_by_role("button", name="Roll back", exact=True).click()
    page.get_by_role("dialog").get_by_role("textbox").fill("The trial is over.")
    with page.expect_navigation():
        page.get_by_role("button", name="Roll back now").click()
    report("Rolled back in the browser", "rolled-back", "current")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    data = parser.parse_args().folder
    router, cases = Router.from_file(data / "train.csv"), read_labelled(data / "test.csv")
    direct = [router.accuracy(cases, settings) for settings in (CURRENT, CANDIDATE)]
    with scratch_folder() as folder, (pawl := Pawl(folder)).server(), serving(router) as runner:
        tenant = pawl.tenant()
        publish(tenant, runner.url)
        columns = "--input", "text", "--expected", "category"
        print(pawl.command("import_cases", tenant.slug, SUITE, str(data / "test.csv"), *columns))
        started = time.perf_counter()
        proposal = evaluated(tenant)
        seconds, evaluation = time.perf_counter() - started, proposal["evaluation"]
        expect("The verdict", proposal["status"], "evaluated")
        by_pawl = [evaluation["paired"]["current"], evaluation["candidate"]]
        heading("Settings", "Right answers", "Accuracy, computed directly", "Pawl's score")
        for name, accuracy, score in zip(("current", "candidate"), direct, by_pawl, strict=True):
            expect(f"Pawl's score for the {name} settings", round(score, 12), round(accuracy, 12))
            row(name, f"{round(accuracy * len(cases)):,} of {len(cases):,}", f"{accuracy:.6f}", f"{score:.6f}")
        print(f"\n{evaluation['reason']}\n{evaluation['paired']}\n{2 * len(cases):,} replays took {seconds:.1f} s.\n")
        with second_person(pawl, tenant) as page:
            release_and_roll_back(page, tenant, proposal["id"])
        print(f"\n{pawl.command('verify_audit', tenant.slug)}", end="")


if __name__ == "__main__":
    main()
