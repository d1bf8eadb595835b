"""Every API route in the URL table, tried by those who must not get through."""

from fnmatch import fnmatch

import pytest

from config.urls import urlpatterns
from core.actors import Role
from tests.support.cast import Api
from tests.support.world import World, undone

# Written out here, not read from the routes. The first match decides; any other read needs `viewer`, any other write
# `admin`.
NEEDS = {
    Role.ADMIN: "audit.bundle notifications.* agents.runner.get evalSuites.build* candidates.release *.erase",
    Role.VIEWER: "agents.promotions.check memory.search",
    Role.REVIEWER: """
        approvals.* *.rollback agents.live.unpin board.approve board.reject actions.retry actions.cancel
        candidates.screen candidates.evaluate candidates.review candidates.promote lineages.retire
        namespaces.scenarios.add
    """,
    Role.MEMBER: """
        blocks.publish agents.publish agents.deriveVersion agents.promotions.create runs.record judgments.create
        judgments.unregister evalRuns.start evalRuns.cancel evalRuns.resume evalRuns.rescore proposals.create
        proposals.evaluate proposals.rescore proposals.request proposals.improve *.withdraw improvementPasses.cancel
        apps.create actions.propose actions.reportApplied candidates.create
    """,
}
# These belong to the tenant, not to a project.
TENANT_WIDE = "providers.* actionKinds.* modelJudge.* judgeClasses.* sourceKeys.list"


def routes():
    found = []
    for pattern in urlpatterns:
        if str(pattern.pattern).startswith(("v1/", "api/")):
            view = pattern.callback
            found += [getattr(view.cls, name).endpoint for verb, name in view.actions.items() if verb != "head"]
    return found


def matches(endpoint, patterns):
    return any(fnmatch(endpoint.name, pattern) for pattern in patterns.split())


def needed(endpoint):
    listed = (role for role, patterns in NEEDS.items() if matches(endpoint, patterns))
    return next(listed, Role.VIEWER if endpoint.method == "GET" else Role.ADMIN)


@pytest.fixture
def world(cast, stub):
    return World(cast, stub)


def statuses(world, caller, endpoints):
    found = {}
    for endpoint in endpoints:
        with undone():
            found[endpoint.name] = world.call(caller, endpoint).status_code
    return found


def other_than(found, *allowed):
    assert found
    return {name: status for name, status in found.items() if status not in allowed}


def test_no_route_answers_without_a_good_token(world):
    for token in ("", "pawl_unknown"):
        assert other_than(statuses(world, Api(token), routes()), 401) == {}


def test_each_lesser_role_is_refused(world, cast):
    for role in list(Role)[:-1]:
        beyond = [endpoint for endpoint in routes() if needed(endpoint).rank > role.rank]
        assert other_than(statuses(world, getattr(cast, role), beyond), 403) == {}, role


def test_the_needed_role_reaches_the_object(world, cast):
    """Without this, the refusals here could be for a wrong id or body."""
    for role in (Role.VIEWER, Role.MEMBER, Role.REVIEWER, Role.ADMIN):
        own = [endpoint for endpoint in routes() if needed(endpoint) is role]
        found = statuses(world, getattr(cast, role), own)
        with_object = {e.name: found[e.name] for e in own if world.names_an_object(e) or e.method == "GET"}
        # Only whoever made these may take them back, or report on them.
        own_only = ("judgments.unregister", "candidates.withdraw", "board.withdraw", "actions.reportApplied")
        unexpected = other_than(with_object, 200, 201, 202, 409, 422)
        assert {name: status for name, status in unexpected.items() if (name in own_only) != (status == 403)} == {}


@pytest.mark.parametrize("who", ["another tenant", "another project"])
def test_to_an_admin_elsewhere_nothing_here_exists(world, cast, outsider, who):
    reachable = routes()
    if who == "another project":
        other = cast.admin.post("/v1/projects", {"name": "Other", "slug": "other"}, expect=201)["id"]
        outsider = cast.person(Role.ADMIN, project_ids=[other])
        reachable = [endpoint for endpoint in reachable if not matches(endpoint, TENANT_WIDE)]
    found = statuses(world, outsider, filter(world.names_an_object, reachable))
    if who == "another tenant":
        # Publishing under a name that another tenant uses makes a test set of one's own.
        assert found.pop("evalSuites.buildFromCases") == 201
        assert other_than(found, 404) == {}
    else:
        assert found.pop("evalSuites.buildFromCases") == 409
        for_the_whole_tenant = {name for name, status in found.items() if status == 403}
        assert all(needed(e) is Role.ADMIN for e in reachable if e.name in for_the_whole_tenant)
        assert other_than(found, 404, 403) == {}
    for endpoint in reachable:
        if endpoint.method == "GET" and not world.names_an_object(endpoint):
            shown = world.call(outsider, endpoint).getvalue().decode()
            leaked = [name for name, value in world.ids.items() if len(str(value)) > 9 and str(value) in shown]
            assert leaked == [], endpoint.name
