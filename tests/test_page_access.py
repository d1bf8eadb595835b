"""Every console page in the URL table, tried by those who must not get through."""

import re

import pytest
from django.test import Client

from audit.models import AuditEvent
from config.urls import urlpatterns
from core.actors import Role
from promotions.models import LivePin
from proposals.models.passes import ImprovementSchedule
from registry.models import File
from tests.support.world import World, undone

PUBLIC = "sign-in/ sign-out/ admin/ admin/login/ welcome/ health ready metrics openapi.json docs/"
# For any signed-in person, whatever tenant they are in.
PERSONAL = "switch-tenant/ settings/password/"
# A placeholder takes the id that goes with the path segment before it.
ID_AFTER = {
    "agents": "agent_id",
    "edit": "block_id",
    "try": "block_id",
    "test-sets": "suite_id",
    "policies": "policy_id",
    "providers": "provider_id",
    "proposals": "proposal_id",
    "evaluations": "run_id",
    "comparisons": "run_id",
    "judging": "run_id",
    "runs": "agent_id",
    "improvement": "pass_id",
    "notifications": "channel_id",
    "deliveries": "delivery_id",
    "apps": "app_id",
    "memory": "namespace_id",
    "lineages": "lineage_id",
    "candidates": "candidate_id",
}


@pytest.fixture
def pages(cast, stub):
    """Each page's route, its address in a full tenant, and the methods that it takes."""
    ids = World(cast, stub).ids
    after = {segment: ids[name] for segment, name in ID_AFTER.items()}
    after |= {"members": cast.reviewer.member.pk, "tokens": cast.reviewer.member.tokens.get().pk, "add": "slack"}
    after |= {"pins": LivePin.objects.get().pk, "schedules": ImprovementSchedule.objects.get().pk}
    after["files"] = File.objects.get().pk

    def address(route):
        filled = re.sub(r"<str:(version|number)>", "1.0.0", route)
        filled = filled.replace("versions/<uuid:pk>", f"versions/{ids['memory_id']}")
        return "/" + re.sub(r"([\w-]+)/<[\w:]+>", lambda part: f"{part[1]}/{after[part[1]]}", filled)

    return [
        (route, address(route), pattern.callback.methods)
        for pattern in urlpatterns
        if not (route := str(pattern.pattern)).startswith(("v1/", "api/", "welcome/"))
        and route not in f"{PUBLIC} {PERSONAL}".split()
    ]


def visits(browser, pages):
    for route, address, methods in pages:
        for method in methods:
            with undone():
                events = AuditEvent.objects.count()
                response = browser.generic(method, address)
                yield f"{method} /{route}", response, AuditEvent.objects.count() != events


def test_every_page_asks_a_stranger_to_sign_in(pages):
    assert len(pages) > 50
    for page, response, _ in visits(Client(), pages):
        assert response.headers.get("Location", "").startswith("/sign-in/"), page


def test_no_page_fails_for_an_admin_and_each_address_is_real(pages, cast):
    found = {page: response.status_code for page, response, _ in visits(cast.admin.browser(), pages)}
    assert {page: status for page, status in found.items() if status >= (404 if "GET" in page else 500)} == {}


def test_a_viewer_changes_nothing_but_their_own_tokens(pages, cast):
    changed = [page for page, _, wrote in visits(cast.viewer.browser(), pages) if wrote]
    assert changed == ["POST /settings/tokens/personal"]


def test_only_an_admin_opens_the_tenants_settings(pages, cast):
    for_admins = ("settings/members/", "settings/notifications/", "settings/providers/new", "settings/policies/new")
    closed = [page for page in pages if page[0].startswith(for_admins) or page[0].endswith(("/runner", "/bundle"))]
    assert {response.status_code for _, response, _ in visits(cast.senior.browser(), closed)} == {403}


@pytest.mark.parametrize("who", ["another tenant", "another project"])
def test_an_admin_elsewhere_sees_and_changes_nothing_here(pages, cast, outsider, who):
    if who == "another project":
        other = cast.admin.post("/v1/projects", {"name": "Other", "slug": "other"}, expect=201)["id"]
        outsider = cast.person(Role.ADMIN, project_ids=[other])
    for page, response, wrote in visits(outsider.browser(), pages):
        if "<" in page and "/add/" not in page:
            assert (response.status_code in (400, 403, 404), wrote) == (True, False), page
        elif response.status_code == 200:
            assert not re.search(r"acme\.(support|cases|tuning)|Oslo", response.getvalue().decode()), page
