import csv
import html
import re

import pytest
from django.db import connection

from accounts.models import Token
from core.actors import Role
from promotions.models import GatePolicy, LivePin
from proposals.models import Proposal
from registry.models import Agent, Block, Provider
from tests.support.cast import Api
from tests.support.release import AGENT, AGENT_SPEC, PROMPT, SETTINGS


def propose(cast, block, content, agent=AGENT, **fields):
    usual = {"from_version": "1.0.0", "place": "tenant", "hypothesis": "It helps.", "content": content}
    return cast.member.browser().post(f"/agents/{agent}/edit/{block}", {**usual, **fields})


def with_prompt(cast, template):
    block = {"id": "p", "version": "1.0.0", "kind": "prompt", "content": {"template": template}}
    cast.admin.post("/v1/blocks", block, expect=201)
    agent = {**AGENT_SPEC, "id": "a", "instructions": {"prompt": "p", "version": "1.0.0"}, "settings": []}
    cast.admin.post("/v1/agents", agent, expect=201)


def secret_in(answer):
    return re.search(r'id="secret">([^<]+)', answer.text)[1]


@pytest.mark.parametrize("template", ["\n one\ntwo\n", "\r\n one\r\ntwo\r\n", "\r one\r\ntwo\n"], ids=repr)
def test_a_browsers_line_ends_are_no_change(cast, template):
    with_prompt(cast, template)
    assert "Nothing has changed" in propose(cast, "p", "\r\n one\r\ntwo\r\n", "a").text
    assert not Proposal.objects.exists()


@pytest.mark.parametrize("end", ["\n", "\r\n"], ids=repr)
def test_an_edit_keeps_the_prompts_own_line_ends(cast, end):
    with_prompt(cast, f"one{end}two{end}")
    propose(cast, "p", "one\r\nthree\r\n", "a")
    assert Proposal.objects.get().payload["content"]["template"] == f"one{end}three{end}"


@pytest.mark.parametrize(
    ("block", "content", "cause"),
    [(SETTINGS, '{"skill": -1}', "minimum"), (SETTINGS, "{skill", "not valid JSON"), (PROMPT, "{% if", "Liquid")],
)
def test_a_refused_edit_names_the_cause_and_keeps_what_was_typed(cast, release, block, content, cause):
    answer = propose(cast, block, content)
    assert answer.status_code == 400
    assert cause in answer.text
    assert content in html.unescape(answer.text)


def test_an_edit_for_a_scope_is_built_on_what_is_live_there(cast, release):
    live = release.promoted(15, release.segment("acme"))["candidate"]["agentVersion"]
    scope = {"place": cast.project.pk, "segments": "company: acme\r\n"}
    assert "nothing live there is undone" in propose(cast, SETTINGS, '{"skill": 9}', **scope).text
    made = propose(cast, PROMPT, "Answer {{ n }} well.", **scope)
    assert cast.viewer.get(f"/v1{made.url}", expect=200)["fromVersion"] == live
    pin = LivePin.objects.get(version__version=live)
    editor = cast.member.browser().get(f"/agents/{AGENT}/edit/{SETTINGS}", {"pin": pin.pk}).text
    assert '"skill": 15' in html.unescape(editor)
    assert "company:acme</textarea>" in editor


def test_an_agent_is_made_whole_or_not_at_all(cast):
    fields = {"id": "new", "project": cast.project.pk, "prompt": "Hi", "model_settings": '{"temperature": 9}'}
    assert "temperature" in cast.member.browser().post("/agents/new", fields).text
    assert not Block.objects.exists()
    cast.member.browser().post("/agents/new", {**fields, "model_settings": '{"temperature": 1}'})
    assert cast.viewer.get("/v1/agents/new/live", expect=200)["settings"] == {"new.model": {"temperature": 1}}
    assert cast.viewer.browser().get(f"/agents/{Agent.objects.get()}/").status_code == 200


def test_a_new_member_gets_a_link_and_a_colleague_cannot_be_impersonated(cast, client):
    browser = cast.admin.browser()
    link = secret_in(browser.post("/settings/members/new", {"username": "newcomer", "role": "reviewer"}))
    assert "newcomer" in client.get(link, follow=True).text
    assert browser.post(f"/settings/members/{cast.reviewer.member.pk}/link").status_code == 403
    again = {"username": cast.reviewer.user.username, "role": "viewer"}
    assert "a member already" in browser.post("/settings/members/new", again).text


def test_an_admin_who_is_limited_to_a_project_has_no_tenant_settings(cast):
    browser = cast.person(Role.ADMIN, project_ids=[cast.project.pk]).browser()
    pages = ["members/", "members/new", "projects/", "providers/", "providers/new", "policies/new", "tokens/service"]
    assert {browser.get(f"/settings/{page}").status_code for page in pages} == {403}


def test_a_token_is_shown_once_and_only_its_owner_or_an_admin_revokes_it(cast):
    browser = cast.member.browser()
    secret = secret_in(browser.post("/settings/tokens/personal"))
    Api(secret).get("/v1/agents", expect=200)
    assert secret not in browser.get("/settings/tokens/").text
    revoke = f"/settings/tokens/{Token.objects.get(hint=secret[:9]).pk}/revoke"
    assert cast.reviewer.browser().post(revoke).status_code == 404
    cast.admin.browser().post(revoke)
    Api(secret).get("/v1/agents", expect=401)


def test_a_providers_key_is_never_shown_and_outlasts_an_edit(cast):
    browser, fields = cast.admin.browser(), {"id": "llm", "kind": "openai", "concurrency": 4}
    assert "very-private" not in browser.post("/settings/providers/new", {"apiKey": "very-private"}).text
    browser.post("/settings/providers/new", {**fields, "apiKey": "very-private"})
    assert "very-private" not in browser.get("/settings/providers/llm/").text
    browser.post("/settings/providers/llm/", {**fields, "concurrency": 9})
    assert Provider.objects.values_list("api_key", "concurrency").get() == ("very-private", 9)


def test_editing_a_policy_keeps_the_rules_that_have_no_field(cast, release):
    spec = {"comparison": {"maxAgeHours": 2.0, "suite": {"id": "s", "version": "1.0.0"}}, "replay": {}, "approvals": {}}
    release.policy(spec, release.segment("acme"))
    browser, url = cast.admin.browser(), "/settings/policies/gate/"
    fields = {**browser.get(url).context["form"].initial, "min_cases": 50}
    assert browser.post(url, fields).status_code == 302
    assert GatePolicy.objects.get().in_force.spec == {**spec, "evidence": {"minCases": 50}}
    assert "changed after the page was loaded" in browser.post(url, fields).text


def test_the_audit_export_follows_the_filter(cast, release):
    answer = cast.viewer.browser().get("/audit/export.csv", {"action": "block."})
    rows = list(csv.DictReader(b"".join(answer.streaming_content).decode("utf-8-sig").splitlines()))
    assert [row["action"] for row in rows] == ["block.published"] * 2


def test_the_audit_page_says_when_the_chain_is_broken(cast):
    browser = cast.viewer.browser()
    assert "The chain is whole" in browser.get("/audit/state").text
    with connection.cursor() as cursor:
        cursor.execute("UPDATE core_tenant SET audit_seq = audit_seq + 1")
    assert "the trail was cut short" in browser.get("/audit/state").text
