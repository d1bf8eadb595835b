import pytest
from django.test import Client

from accounts.services.members import password_link, remove_member, set_member
from core.actors import Role
from tests.support.cast import Cast
from tests.support.server import PASSWORD

PAGE = "/settings/password/"


def sign_in(client, person, password=PASSWORD, **more):
    return client.post("/sign-in/", {"username": person.user.username, "password": password, **more})


def test_a_visitor_is_sent_to_sign_in_and_then_back(cast, client):
    assert client.get(PAGE).url == f"/sign-in/?next={PAGE}"
    assert sign_in(client, cast.viewer, next=PAGE).url == PAGE
    assert "default-src 'self'" in client.get(PAGE)["Content-Security-Policy"]


def test_signing_in_never_leads_to_another_site(cast, client):
    assert sign_in(client, cast.viewer, next="//example.org/").url == "/"


def test_five_wrong_passwords_lock_the_name_out(cast, client):
    for _ in range(5):
        sign_in(client, cast.viewer, "wrong")
    assert sign_in(client, cast.viewer).status_code == 429


@pytest.mark.parametrize("name", ["a\x00b", "x" * 5000, ""], ids=["nul", "long", "empty"])
def test_an_impossible_name_is_refused(db, client, name):
    assert client.post("/sign-in/", {"username": name, "password": "x"}).status_code in (200, 400)
    assert "_auth_user_id" not in client.session


def test_the_admin_shares_the_sign_in_and_a_tenants_admin_is_no_operator(cast, client):
    assert client.get("/admin/", follow=True).redirect_chain[-1][0] == "/sign-in/?next=/admin/"
    assert cast.admin.browser().get("/admin/", follow=True).status_code == 403


def test_a_welcome_link_sets_a_password_once(cast, client):
    link = password_link(cast.operator, set_member(cast.operator, "newcomer", Role.MEMBER))
    form = client.get(link).url
    assert client.post(form, {"new_password1": PASSWORD, "new_password2": PASSWORD}).url == "/"
    assert client.get(PAGE).status_code == 200
    assert "has been used" in Client().get(link, follow=True).text


def test_a_removed_member_loses_the_console_at_once(cast):
    browser = cast.viewer.browser()
    remove_member(cast.operator, cast.viewer.member)
    assert browser.get(PAGE).status_code == 403


def test_one_can_switch_only_to_ones_own_tenants(cast, outsider):
    other = Cast(people=[])
    set_member(other.operator, cast.viewer.user.username, Role.ADMIN)
    browser = cast.viewer.browser()
    assert browser.post("/switch-tenant/", {"tenant": outsider.member.tenant_id}).status_code == 404
    browser.post("/switch-tenant/", {"tenant": other.tenant.pk})
    assert f"admin in {other.tenant.slug}" in browser.get(PAGE).text


def test_a_nul_in_a_query_or_a_form_is_refused(cast):
    browser = cast.viewer.browser()
    assert browser.get(PAGE, {"q": "a\x00"}).status_code == 400
    assert browser.post(PAGE, {"old_password": "a\x00"}).status_code == 400
