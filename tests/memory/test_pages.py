from config.demo.memories import LIVE, POISONED, WAITING, seed_memories
from memory.models import Candidate, Namespace
from tests.support.jobs import run_jobs

MARKUP = "The tag <script>alert(1)</script> was in the ticket."


def shown(response):
    assert response.status_code == 200
    return response.content.decode()


def test_the_demo_shows_a_conflict_side_by_side_and_the_reviewer_replaces_the_old_memory(cast):
    for _ in range(2):
        seed_memories(cast.operator, cast.member.actor, cast.reviewer.actor)
    run_jobs()
    states = {row["canonicalText"]: row["state"] for row in cast.viewer.get("/v1/candidates", expect=200)["data"]}
    assert states == {LIVE: "active", WAITING: "review_required", POISONED: "quarantined"}
    waiting, browser = Candidate.objects.get(text=WAITING), cast.reviewer.browser()
    assert "approve their refunds" in shown(browser.get(f"/proposals/{Candidate.objects.get(text=POISONED).pk}"))
    assert LIVE in shown(browser.get(f"/proposals/{waiting.pk}"))

    approval = waiting.proposal.approval_id
    decision = {"decision": "approve", "approval": approval}
    page = shown(browser.post(f"/proposals/{waiting.pk}/decide", decision, follow=True))
    assert "Promote in place of refund-review" in page
    browser.post(
        f"/memory/candidates/{waiting.pk}/step", {"step": "promote", "review": approval, "replace": "refund-review"}
    )
    found = shown(browser.post(f"/memory/{waiting.namespace_id}", {"query": "refund"}))
    assert WAITING in found and LIVE not in found


def test_a_namespace_a_scenario_and_a_memory_can_be_made_in_the_console(cast):
    admin, reviewer = cast.admin.browser(), cast.reviewer.browser()
    admin.post("/memory/new", {"name": "notes"})
    namespace = Namespace.objects.get()
    assert admin.post(f"/memory/{namespace.pk}/scenarios/new", {"name": "n", "query": "q"}).status_code == 400
    admin.post(f"/memory/{namespace.pk}/scenarios/new", {"name": "n", "query": "van", "contains": "blue\r\nvan"})
    admin.post(f"/memory/{namespace.pk}/propose", {"text": "The van is blue.", "memory_class": "fact"})
    candidate = Candidate.objects.get()
    for step in ("screen", "evaluate"):
        reviewer.post(f"/memory/candidates/{candidate.pk}/step", {"step": step})
    run_jobs()
    assert "1 of 1 pass" in shown(reviewer.get(f"/proposals/{candidate.pk}"))
    assert 'value="notes"' in shown(admin.get(f"/memory/{namespace.pk}/settings"))


def test_every_page_shows_a_memory_as_text_and_only_to_its_tenant(space, cast, outsider):
    space.scenario("ticket", contains="tag")
    live = space.live(MARKUP, "tag")
    space.search(MARKUP)
    tabs = [f"/memory/{space.id}?tab={tab}" for tab in ("live", "candidates", "history", "scenarios")]
    own = [f"/memory/lineages/{live['lineageId']}", f"/memory/versions/{live['memoryVersionId']}"]
    browser, stranger = cast.viewer.browser(), outsider.browser()
    for path in [*tabs, *own, f"/proposals/{live['candidateId']}"]:
        assert "<script>alert" not in shown(browser.get(path))
        assert stranger.get(path).status_code == 404
    assert "Returned by 1 search" in shown(browser.get(own[1]))
    assert space.id in shown(browser.get("/memory/"))


def test_the_history_page_rolls_back_and_erases_for_those_who_may(space, cast):
    first = space.live("The van is blue.", "van")
    space.live("The van is red.", "van")
    path = f"/memory/lineages/{first['lineageId']}/act"
    back = {"target": first["memoryVersionId"], "note": "It was never repainted."}
    assert cast.member.browser().post(path, back).status_code == 403
    assert "Version 3 is live" in shown(cast.reviewer.browser().post(path, back, follow=True))
    assert cast.reviewer.browser().post(path, {"erase": "", "note": "Asked."}).status_code == 403
    admin = cast.admin.browser()
    assert "The van is" not in shown(admin.post(path, {"erase": "", "note": "Asked."}, follow=True))
    assert "The van is" not in shown(admin.get(f"/proposals/{first['candidateId']}"))
