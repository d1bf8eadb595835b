import pytest

from tests.support.improvable import AGENT, SUITE, Improvable
from tests.support.jobs import run_jobs

FORM = {
    "agent": AGENT,
    "suite": SUITE,
    "aim": "settings",
    "place": "tenant",
    "max_cost_usd": 5,
    "max_candidates": 5,
    "class_weights": "restricted-only",
}


@pytest.fixture
def agent(cast, stub):
    return Improvable(cast, stub)


def test_the_improve_button_leads_through_live_progress_to_the_proposal(agent, cast):
    agent.price = lambda settings: 0.001
    browser = cast.member.browser()
    url = browser.post("/improvement/new", FORM).url
    assert "Searching: 0 of at most 5" in browser.get(url, headers={"HX-Request": "true"}).text
    run_jobs()
    assert browser.get(url, headers={"HX-Request": "true"})["HX-Redirect"] == url
    text = browser.get(url).text
    assert (text.count("<circle"), text.count('<circle class="best"')) == (5, 1)
    assert "Dollars spent" in text
    assert "Open the proposal" in text
    assert "Proposed" in browser.get("/improvement/").text


@pytest.mark.parametrize(
    ("given", "cause"),
    [({"aim": "prompt"}, "Choose the provider"), ({"segments": "company:acme"}, "within a project")],
)
def test_a_refusal_stays_on_the_form(agent, cast, given, cause):
    response = cast.member.browser().post("/improvement/new", FORM | given)
    assert response.status_code == 400
    assert cause in response.text


def test_a_draft_is_shown_as_text(agent, cast):
    agent.drafter(lambda: "<script>alert(1)</script> {{ text }}")
    browser = cast.member.browser()
    prompt = {"aim": "prompt", "provider": "drafter", "model": "m", "max_candidates": 1}
    url = browser.post("/improvement/new", FORM | prompt).url
    run_jobs()
    assert "&lt;script&gt;alert(1)" in browser.get(url).text


def test_a_member_cancels_a_pass_and_a_viewer_cannot(agent, cast):
    started = agent.start()
    assert cast.viewer.browser().post(f"/improvement/{started['id']}/cancel").status_code == 403
    cast.member.browser().post(f"/improvement/{started['id']}/cancel")
    assert agent.get(started)["status"] == "cancelled"


def test_an_admin_sets_and_removes_a_schedule(agent, cast):
    browser, path = cast.admin.browser(), f"/v1/agents/{AGENT}/improvement-schedule"
    when = {"suite": "nightly", "min_new_judgments": 20, "min_hours_between": 1}
    assert "Every 20 new judgments" in browser.post("/improvement/schedules/new", FORM | when, follow=True).text
    browser.post(f"/improvement/schedules/{cast.viewer.get(path, expect=200)['id']}/remove")
    cast.viewer.get(path, expect=404)


def test_the_list_of_passes_makes_a_fixed_number_of_queries(agent, cast, django_assert_max_num_queries):
    for _ in range(10):
        agent.start()
    browser = cast.viewer.browser()
    with django_assert_max_num_queries(9):
        assert browser.get("/improvement/").text.count("Better settings for") == 10
