from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.actors import Role
from tests.support.release import AGENT, AGENT_SPEC, SETTINGS, TENANT

LIVE = f"/v1/agents/{AGENT}/live"


def version_of(proposal):
    return proposal["candidate"]["agentVersion"]


def test_the_first_version_is_pinned_and_no_later_one_goes_live_by_being_published(release, cast):
    cast.admin.post("/v1/agents", {**AGENT_SPEC, "version": "2.0.0"}, expect=201)
    live = release.live()
    assert (live["version"], live["via"], live["liveScope"]) == ("1.0.0", "live", TENANT)
    assert (live["instructions"], live["settings"]) == ("Answer question {{ n }}.", {SETTINGS: {"skill": 5}})


def test_the_most_specific_pin_serves(release, cast):
    org = cast.admin.post("/v1/orgs", {"name": "EU", "slug": "eu"}, expect=201)["id"]
    shop, bank = (
        cast.admin.post("/v1/projects", {"name": slug, "slug": slug, "orgId": org}, expect=201)["id"]
        for slug in ("shop", "bank")
    )
    path = [{"key": "company", "value": "acme"}, {"key": "team", "value": "sales"}]
    release.promoted(14, {"kind": "segment", "projectId": shop, "path": path})
    release.promoted(13, {"kind": "segment", "projectId": shop, "path": path[:1]})
    release.promoted(12, {"kind": "project", "projectId": shop})
    release.promoted(11, {"kind": "org", "orgId": org})
    assert release.skill("company:acme", "team:sales", "desk:3", projectId=shop) == 14
    assert release.skill("company:acme", "team:legal", projectId=shop) == 13
    assert release.skill("company:acme2", projectId=shop) == release.skill("team:sales", projectId=shop) == 12
    assert release.skill("company:acme", projectId=bank) == 11
    assert release.skill("company:acme") == 5
    assert len(cast.viewer.get(f"{LIVE}-versions", expect=200)["data"]) == 5


def test_a_segment_that_was_never_seen_costs_no_more_queries_than_a_known_one(release):
    release.promoted(15, release.segment("acme"))
    assert (release.skill("company:acme"), release.skill()) == (15, 5)
    with CaptureQueriesContext(connection) as known:
        release.skill("company:acme")
    with CaptureQueriesContext(connection) as new:
        assert [release.skill(f"company:{name}", "user:7") for name in ("acme", "other")] == [15, 5]
    assert len(new) == 2 * len(known) <= 2


def test_the_etag_holds_until_the_answer_changes(release, cast):
    held = {"If-None-Match": cast.viewer.get(LIVE)["ETag"]}
    release.promoted(15, release.segment("acme"))
    assert cast.viewer.get(LIVE, headers=held).status_code == 304
    assert cast.viewer.get(LIVE, headers=held, segment="company:acme").status_code == 200


def test_a_cached_answer_is_not_served_to_someone_who_may_not_read_it(release, cast, outsider):
    other = cast.admin.post("/v1/projects", {"name": "Other", "slug": "other"}, expect=201)["id"]
    release.live()
    outsider.get(LIVE, expect=404)
    cast.person(Role.ADMIN, project_ids=[other]).get(LIVE, expect=404)
    cast.person(Role.ADMIN, project_ids=[cast.project.pk]).get(LIVE, projectId=other, expect=404)


def test_a_malformed_lookup_is_a_400(release, cast):
    for query in ({"projectId": "x"}, {"segment": "acme"}, {"segment": "Company:acme"}, {"segment": ["a:b"] * 9}):
        assert cast.viewer.get(LIVE, expect=400, **query)["error"]["code"] == "scope-invalid"


def test_each_rollback_goes_one_promotion_further_back(release, cast):
    first = release.promoted(10)
    release.promoted(20, from_version=version_of(first))
    for skill in (10, 5):
        row = cast.reviewer.post(f"{LIVE}/rollback", {"scope": TENANT}, expect=200)
        assert (row["action"], release.skill()) == ("rollback", skill)
    refused = cast.reviewer.post(f"{LIVE}/rollback", {"scope": TENANT}, expect=409)
    assert refused["error"]["code"] == "nothing-to-roll-back"
    history = cast.viewer.get(f"/v1/agents/{AGENT}/promotions", expect=200)["data"]
    assert [row["action"] for row in history] == ["rollback"] * 2 + ["promote"] * 3


def test_a_rollback_returns_only_to_what_was_live_in_that_scope(release, cast):
    waiting, elsewhere = release.in_review(12), release.promoted(13, release.segment("globex"))
    acme = release.segment("acme")
    release.promoted(15, acme)
    for proposal in (waiting, elsewhere):
        cast.admin.post(f"{LIVE}/rollback", {"scope": acme, "toVersion": version_of(proposal)}, expect=409)
    cast.reviewer.post(f"{LIVE}/rollback", {"scope": acme, "toVersion": "1.0.0"}, expect=200)
    assert release.skill("company:acme") == 5


def test_a_rolled_back_segment_follows_the_scope_above_again(release, cast):
    release.act(release.promoted(15, release.segment("acme")), "rollback", by=cast.reviewer, expect=200)
    assert release.live("company:acme")["liveScope"] == TENANT


def test_a_rolled_back_segment_does_not_get_a_version_that_it_never_ran(release, cast):
    narrow = release.promoted(15, release.segment("acme"))
    release.promoted(12)
    release.act(narrow, "rollback", by=cast.reviewer, expect=200)
    assert (release.skill("company:acme"), release.skill()) == (5, 12)


def test_a_proposal_rolls_back_only_while_its_version_serves(release, cast):
    first = release.promoted(10)
    second = release.promoted(20, from_version=version_of(first))
    assert release.get(first)["promotion"]["liveNow"] is False
    release.act(first, "rollback", by=cast.reviewer, expect=409)
    for proposal, skill in ((second, 10), (first, 5)):
        release.act(proposal, "rollback", by=cast.reviewer, expect=200)
        assert release.skill() == skill


def test_unpinning_falls_back_but_never_for_the_tenant(release, cast):
    acme = release.segment("acme")
    release.promoted(15, acme)
    assert release.skill("company:acme") == 15
    assert cast.reviewer.post(f"{LIVE}/unpin", {"scope": acme}, expect=200)["toVersion"] is None
    assert release.skill("company:acme") == 5
    assert cast.reviewer.post(f"{LIVE}/unpin", {"scope": acme}, expect=409)["error"]["code"] == "not-pinned"
    cast.admin.post(f"{LIVE}/unpin", {"scope": TENANT}, expect=409)


def test_unpinning_is_no_way_around_a_scopes_gate(release, cast):
    acme = release.segment("acme")
    release.promoted(15, acme)
    release.policy({"metrics": [{"name": "weightedYesShare", "minCandidate": 0.7}]}, acme)
    release.promoted(10)
    assert cast.reviewer.post(f"{LIVE}/unpin", {"scope": acme}, expect=409)["error"]["code"] == "gate-policy-needs-pin"
