"""What holds for every page, whoever added it."""

import re
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, resolve

from core.actors import Role
from proposals.models import Proposal
from proposals.views.inbox import STANDINGS
from proposals.views.rows import standing, with_standing
from tests.console.world import World, crawl

PAGES = [route for route in get_resolver().url_patterns if hasattr(getattr(route, "callback", None), "role")]


@pytest.fixture
def world(cast, stub):
    return World(cast, stub)


def pages_seen_by(person):
    browser, pages = person.browser(), {}

    def fetch(url):
        answer = browser.get(url)
        assert answer.status_code == 200, f"{url} is linked, and answers {answer.status_code}"
        assert "default-src 'self'" in answer["Content-Security-Policy"]
        pages[url] = answer.text
        return answer.text

    return pages, {name for _, name in crawl(fetch)}


def queries_for(browser, url):
    with CaptureQueriesContext(connection) as queries:
        assert browser.get(url).status_code == 200
    return len(queries)


def address(route):
    return "/" + re.sub(r"<[^>]+>", str(uuid4()), str(route.pattern))


def test_markup_stays_text_and_nothing_inline_needs_the_policy_relaxed(cast, world):
    pages, names = pages_seen_by(cast.admin)
    assert {"proposal", "eval-run", "agent-history", "block-edit", "test-set", "audit", "policy-edit"} <= names
    assert sum("&lt;img src=x" in content for content in pages.values()) > 25
    for url, content in pages.items():
        assert not re.search(r'<img src=x|<script(?![^>]* src="/static/)|<style| style="| on\w+="', content), url


@pytest.mark.parametrize("role", ["viewer", "member"])
def test_nobody_is_shown_a_link_that_they_may_not_follow(cast, world, role):
    assert {"proposal", "agent"} <= pages_seen_by(getattr(cast, role))[1]


def test_every_page_of_an_empty_tenant_opens(cast):
    pages, _ = pages_seen_by(cast.admin)
    assert "Get started" in pages["/"]
    assert "Create an agent" in pages["/overview/"]


def test_every_page_makes_the_same_queries_however_much_it_lists(cast, world):
    browser, urls = cast.senior.browser(), pages_seen_by(cast.admin)[0]
    cast.senior.member.role = Role.ADMIN
    cast.senior.member.save()
    before = {url: queries_for(browser, url) for url in urls}
    world.grow()
    assert {url: queries_for(browser, url) for url in urls} == before
    assert max(before.values()) <= 40


def test_another_tenant_and_another_project_see_nothing_of_it(cast, world, outsider):
    pages, _ = pages_seen_by(cast.admin)
    elsewhere = cast.admin.post("/v1/projects", {"name": "Other", "slug": "other"}, expect=201)["id"]
    own = [url for url in pages if re.match(r"/(proposals|evaluations|agents|test-sets)/(?!new|from-)[^?]", url)]
    assert len(own) > 15
    for browser in (outsider.browser(), cast.person(Role.ADMIN, project_ids=[elsewhere]).browser()):
        assert {browser.get(url).status_code for url in own} == {404}
        assert not any("acme." in browser.get(url).text for url in ("/?status=all", "/proposals/", "/overview/"))


def test_every_route_turns_away_visitors_and_lesser_roles(cast):
    browsers = {role: getattr(cast, role).browser() for role in Role}
    assert len(PAGES) > 50
    for route in PAGES:
        for method in route.callback.methods:
            assert Client().generic(method, address(route)).url.startswith("/sign-in/")
            for role in list(Role)[: route.callback.role.rank]:
                assert browsers[role].generic(method, address(route)).status_code == 403, route


def test_no_post_works_without_the_token_of_its_page(cast):
    browser = cast.admin.browser()
    browser.handler.enforce_csrf_checks = True
    posts = [route for route in PAGES if "POST" in route.callback.methods]
    assert {browser.post(address(route)).status_code for route in posts} == {403}


def test_junk_in_any_field_or_parameter_never_breaks_a_page(cast, world):
    browser, asked = cast.admin.browser(), {}
    for url, content in pages_seen_by(cast.admin)[0].items():
        for name in {"page", *re.findall(r"[?&](\w+)=", url), *re.findall(r'href="\?(\w+)=', content)}:
            asked[resolve(url.partition("?")[0]).route, name] = (browser.get, url.partition("?")[0], [name])
        for tag, body in re.findall(r"(<form[^>]*>)(.*?)</form>", content, re.DOTALL):
            action = next(iter(re.findall(r'action="([^"]+)"', tag)), url).partition("?")[0]
            if not re.search("sign-out|remove|revoke", action):
                send = browser.post if 'method="post"' in tag else browser.get
                asked[resolve(action).route, send] = (send, action, re.findall(r' name="(\w+)"', body))
    assert len(asked) > 60
    for send, url, names in asked.values():
        for junk in ("", "-1", "9" * 5000, "²%_\\'\"<>"):
            assert send(url, dict.fromkeys(names, junk)).status_code < 500, (url, names)


def test_the_status_filter_finds_exactly_the_proposals_that_show_that_status(world):
    shown = dict(Proposal.objects.values_list("pk", standing()))
    assert len(set(shown.values())) >= 8
    for status in STANDINGS:
        found = with_standing(Proposal.objects.all(), status).values_list("pk", flat=True)
        assert set(found) == {pk for pk in shown if shown[pk] == status}, status
