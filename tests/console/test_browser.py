"""A real browser on a real server and its worker. PAWL_SCREENSHOTS names a folder for a picture of every page."""

import json
import os
from pathlib import Path

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from benchmarks.harness.processes import find_program
from tests.console.world import MARKUP, crawl
from tests.support.cast import Cast
from tests.support.release import AGENT
from tests.support.server import PASSWORD, Server, private_database
from tests.support.stub_server import StubServer

pytestmark = pytest.mark.needs("chromium")
expect.set_options(timeout=60_000)

DESKTOP, PHONE = {"width": 1360, "height": 860}, {"width": 375, "height": 740}


def make_tenants():
    """Runs in the server's database before the server starts, so that no worker takes its jobs."""
    from core.tenancy import tenant_scope
    from tests.console.world import LONG, World
    from tests.support.actions import Actions
    from tests.support.memories import Memories
    from tests.support.release import Release

    with tenant_scope((full := Cast("full")).tenant.pk):
        World(full, StubServer, LONG)
    with tenant_scope((cast := Cast("kinds", ["reviewer", "admin"])).tenant.pk):
        Release(cast, StubServer).in_review(15)
        actions, memories = Actions(cast), Memories(cast)
        actions.upsert({"index.html": MARKUP})
        for name in ("first", "second", "third"):
            actions.script(name)
        memories.scenario("When do we open?", notContains=["never"])
        memories.evaluated("The shop opens at nine.")
    Cast("empty", ["admin"])
    print(json.dumps({"token": cast.viewer.token, "app": actions.app_id, "namespace": memories.id}))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with private_database() as url:
        server = Server(tmp_path_factory.mktemp("console"), url, PAWL_ALLOWED_HOSTS="testserver")
        server.pawl("migrate")
        made = server.pawl("shell", "--no-imports", "-c", f"import {__name__} as tests; tests.make_tenants()")
        server.kinds = json.loads(made.stdout)
        server.api = httpx.Client(base_url=server.url, headers={"authorization": f"Bearer {server.kinds['token']}"})
        yield server.start()
        server.stop()


@pytest.fixture(scope="module")
def chromium():
    # For the module only: while Playwright's event loop runs, Django refuses to query.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_program("chromium"))


@pytest.fixture
def visit(site, chromium):
    """Opens a browser, signed in if a name is given. A script error or a breach of the policy fails the test."""
    contexts, faults = [], []

    def open_page(name=None, url="/"):
        contexts.append(chromium.new_context(base_url=site.url, viewport=DESKTOP))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.goto(url)
        if name:
            page.get_by_label("Username").fill(name)
            page.get_by_label("Password").fill(PASSWORD)
            press(page, "Sign in")
            page.get_by_role("heading", name="Inbox").wait_for()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def faults_of(page, name):
    """Looks at the page light at desktop width, and dark at phone width."""
    faults = []
    for size, scheme in ((DESKTOP, "light"), (PHONE, "dark")):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page).response["violations"]
        faults += [
            f"{rule['id']} at {rule['nodes'][0]['target']}"
            for rule in found
            if rule["impact"] in ("serious", "critical")
        ]
        if page.evaluate("document.documentElement.scrollWidth") > size["width"]:
            faults.append(f"wider than {size['width']}")
        if folder := os.environ.get("PAWL_SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}-{size['width']}.png", full_page=True)
    page.set_viewport_size(DESKTOP)
    if page.locator(".injected").count():
        faults.append("markup became an element")
    return [f"{name}: {fault}" for fault in faults]


def test_a_settings_change_is_read_approved_and_rolled_back(site, visit):
    def skill():
        return site.api.get(f"/v1/agents/{AGENT}/live").json()["settings"]["acme.tuning"]["skill"]

    page = visit("reviewer.kinds")
    follow(page, "Change skill")
    for answer in (page.locator(".interval"), page.locator(".diff ins"), page.get_by_text("Broken").first):
        expect(answer).to_be_in_viewport()
    follow(page, "Unchanged")
    sees(page, "answer 0")
    page.get_by_label("Comment").fill(MARKUP)
    press(page, "Comment")
    sees(page, MARKUP)
    press(page, "Approve")
    sees(page, "now in effect")
    assert skill() == 15
    press(page, "Roll back")
    assert faults_of(page, "roll-back") == []
    press(page, "Roll back now")
    sees(page, "rolled it back")
    assert skill() == 5


def test_a_memory_is_approved_and_promoted(site, visit):
    page = visit("admin.kinds")
    follow(page, "The shop opens at nine")
    press(page, "Approve")
    press(page, "Promote")
    sees(page, "put it into effect")
    search = {"namespaceId": site.kinds["namespace"], "query": "When does the shop open?", "purpose": "a test"}
    found = site.api.post("/v1/memory/search", json=search).json()["memories"]
    assert [memory["canonicalText"] for memory in found] == ["The shop opens at nine."]


def test_an_action_is_approved_and_a_second_tab_is_refused(site, visit):
    first, second = visit("reviewer.kinds"), visit("admin.kinds")
    for page in (first, second):
        page.get_by_label("Kind").select_option(label="Files")
        expect(page.locator(".item")).to_have_count(1)
        page.locator(".item .title").click()
        sees(page, MARKUP)
    press(first, "Approve")
    sees(first, "now in effect")
    press(second, "Reject")
    sees(second, "approved already")
    assert site.api.get(f"/api/apps/{site.kinds['app']}/files").json()["files"][0]["content"] == MARKUP


def test_the_inbox_is_worked_with_the_keyboard(site, visit):
    page = visit("reviewer.kinds", "/sign-in/?next=/?kind=script.upsert")
    page.wait_for_load_state()
    for key in "jxjxr":
        page.keyboard.press(key)
    sees(page, "Reject 2 proposals?")
    assert faults_of(page, "bulk-confirm") == []
    page.keyboard.type("Not yet\n")
    sees(page, "2 of 2 decided")
    assert faults_of(page, "bulk-result") == []
    follow(page, "Back to the inbox")
    page.wait_for_load_state()
    page.keyboard.type("/FIRST")
    page.wait_for_url("**q=FIRST**")
    page.keyboard.press("Escape")
    page.keyboard.type("ja\n")
    sees(page, "now in effect")
    items = site.api.get("/api/proposals/board?kind=script.upsert").json()["items"]
    assert [item["status"] for item in items] == ["rejected", "rejected", "applied"]
    assert site.api.get(f"/api/proposals/{items[0]['id']}/decision").json()["note"] == "Not yet"


def test_someone_who_never_uses_the_api_does_the_whole_job(visit, stub):
    agent = stub(lambda call: {"output": call["input"].upper() if "capitals" in call["instructions"] else "pardon?"})
    page = visit("admin.empty")
    faults = faults_of(page, "empty-inbox")
    follow(page, "Get started")
    sees(page, "Get to your first reviewed change")
    faults += faults_of(page, "empty-overview")
    follow(page, "Create an agent")
    page.get_by_label("Agent id").fill("shouter")
    page.get_by_label("Prompt").fill("Be brief.\nRepeat the text.")
    press(page, "Create agent")
    page.get_by_label("URL").fill(agent.url)
    press(page, "Save runner")
    follow(page, "Upload a test set")
    page.get_by_label("Test set").fill("words")
    rows = "input,expected\n" + "".join(f"word {n},WORD {n}\n" for n in range(12))
    page.locator("[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": rows.encode()})
    press(page, "Import")
    sees(page, "WORD 11")

    for link in ("Agents", "shouter", "Edit the prompt"):
        follow(page, link)
    page.get_by_label("Why should it be better?").fill("The answers are in capitals.")
    press(page, "Propose")
    sees(page, "Nothing has changed")
    page.get_by_label("Prompt").fill("Be brief.\nRepeat the text in capitals.")
    page.get_by_label("Input").fill("hello")
    press(page, "Try it")
    expect(page.locator(".side")).to_contain_text(["pardon?", "HELLO"])
    faults += faults_of(page, "tried")
    press(page, "Propose")
    sees(page, "12 fixed and 0 broken")
    expect(page.locator(".diff ins")).to_have_text(" in capitals")
    faults += faults_of(page, "evaluated")
    press(page, "Request review")

    follow(page, "Members")
    follow(page, "Add a member")
    page.get_by_label("Username").fill("colleague")
    page.get_by_label("Reviewer").check()
    press(page, "Add")
    colleague = visit(url=page.locator("#secret").inner_text())
    faults += faults_of(page, "secret") + faults_of(colleague, "welcome")
    for field in colleague.locator("[type=password]").all():
        field.fill(PASSWORD)
    press(colleague, "Set password and sign in")
    follow(colleague, "Edit the prompt")
    press(colleague, "Approve")
    sees(colleague, "now in effect")
    page.goto("/agents/shouter/")
    sees(page, "Repeat the text in capitals.")
    assert faults == []


@pytest.mark.timeout(900)
def test_every_page_is_accessible_and_fits_a_phone_with_long_content_and_markup(visit):
    page = visit()
    faults = faults_of(page, "sign-in")
    page = visit("admin.full")

    def fetch(url):
        assert page.goto(url).ok, url
        return page.content()

    names = []
    for _, name in crawl(fetch):
        names.append(name)
        faults += faults_of(page, f"{name}-{names.count(name)}")
    page.goto("/agents/nobody/")
    faults += faults_of(page, "error")
    assert not faults, "\n".join(faults)
    assert len(set(names)) > 30

    page.set_viewport_size(PHONE)
    press(page, "Menu")
    follow(page, "Audit trail")
    sees(page, "The chain is whole")


def test_the_admin_and_the_reference_work_under_their_policy(site, visit):
    operator = "from django.contrib.auth.models import User; User.objects.create_superuser('operator', password={!r})"
    site.pawl("shell", "--no-imports", "-c", operator.format(PASSWORD))
    page = visit(url="/admin/audit/auditevent/?q=proposal.cre")
    page.get_by_label("Username").fill("operator")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    page.locator("#result_list").get_by_text("proposal.created").first.wait_for()
    assert "default-src 'self'" in page.reload().headers["content-security-policy"]
    assert "default-src 'self'" in page.goto("/docs/").headers["content-security-policy"]
    page.get_by_text("/api/action-kinds").first.wait_for()
