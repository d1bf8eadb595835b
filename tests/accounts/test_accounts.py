import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import Project, Token
from accounts.services import members, tokens
from core.actors import Role
from core.errors import Conflict, Forbidden
from core.tenancy import NoTenant, tenant_scope
from tests.support.cast import Api


@pytest.fixture
def pawl(db, capsys):
    def run(*arguments):
        call_command(*arguments)
        return capsys.readouterr().out

    return run


def test_three_commands_give_a_working_token(pawl):
    pawl("create_tenant", "acme")
    assert "/welcome/" in pawl("add_member", "acme", "ops", "--role", "admin")
    for owner in (["--user", "ops"], ["--service", "ci", "--role", "member", "--project", "default"]):
        printed = pawl("create_token", "acme", *owner)
        assert len(printed.split()) == 1
        assert Api(printed.strip()).get("/v1/projects/default", expect=200)["isDefault"] is True
        assert printed.strip() not in str(list(Token.unscoped.values()))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["create_tenant", "acme"], "exists"),
        (["create_tenant", "a b"], "slug"),
        (["add_member", "nowhere", "ops", "--role", "admin"], "No tenant"),
        (["add_member", "acme", "a b", "--role", "admin"], "valid username"),
        (["add_member", "acme", "ops", "--role", "king"], "role"),
        (["create_token", "acme", "--user", "nobody"], "No such member"),
        (["create_token", "acme", "--service", "ci"], "go together"),
        (["create_token", "acme", "--service", "ci", "--role", "viewer", "--project", "x"], "projects are called"),
    ],
)
def test_a_command_names_what_is_wrong(pawl, arguments, message):
    pawl("create_tenant", "acme")
    with pytest.raises(CommandError, match=message):
        pawl(*arguments)


def test_revocation_removal_demotion_and_deactivation_show_on_the_very_next_request(cast):
    people = revoked, removed, demoted, inactive = [cast.person(Role.REVIEWER) for _ in range(4)]
    for person in people:
        person.get("/v1/approvals", expect=200)
    tokens.revoke_token(cast.admin.actor, revoked.member.tokens.get())
    members.remove_member(cast.admin.actor, removed.member)
    members.set_member(cast.admin.actor, demoted.user.username, Role.VIEWER)
    inactive.user.is_active = False
    inactive.user.save()
    assert [person.get("/v1/approvals").status_code for person in people] == [401, 401, 403, 401]


def test_a_returning_member_does_not_get_their_old_tokens_back(cast):
    members.remove_member(cast.admin.actor, cast.viewer.member)
    members.set_member(cast.admin.actor, cast.viewer.user.username, Role.VIEWER)
    cast.viewer.get("/v1/orgs", expect=401)


def test_a_token_reaches_only_the_projects_that_both_it_and_its_member_do(cast):
    a, b = (cast.admin.post("/v1/projects", {"name": slug, "slug": slug}, expect=201)["id"] for slug in "ab")
    person = cast.person(Role.ADMIN, project_ids=[a, cast.project.pk])
    both = Api(tokens.create_member_token(cast.operator, person.member, [a, b]))
    assert [project["id"] for project in both.get("/v1/projects", expect=200)["data"]] == [a]
    both.post("/v1/projects", {"name": "c", "slug": "c"}, expect=403)


def test_an_admin_cannot_become_another_person(cast, outsider):
    admin = cast.admin.actor
    with pytest.raises(Forbidden):
        tokens.create_member_token(admin, cast.reviewer.member)
    with pytest.raises(Forbidden):
        members.password_link(admin, cast.reviewer.member)
    with pytest.raises(Conflict):
        members.set_member(admin, outsider.user.username, Role.VIEWER)
    assert members.password_link(admin, members.set_member(admin, "newcomer", Role.VIEWER))


def test_the_last_admin_cannot_step_down(cast):
    with pytest.raises(Conflict, match="without an admin"):
        members.remove_member(cast.admin.actor, cast.admin.member)
    cast.admin.get("/v1/orgs", expect=200)


def test_a_query_without_a_tenant_raises(cast):
    with tenant_scope(None), pytest.raises(NoTenant):
        Project.objects.count()


def test_a_console_sign_in_does_not_open_v1(cast):
    assert cast.admin.browser().get("/v1/orgs").status_code == 401


def test_a_console_sign_in_writes_under_api_only_with_its_csrf_token(cast):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = cast.member.browser().cookies
    browser.get("/")
    token = {"X-CSRFToken": browser.cookies["csrftoken"].value}
    for headers, status in (({}, 403), (token, 201)):
        assert browser.post("/api/apps", {"name": "Shop"}, "application/json", headers=headers).status_code == status
