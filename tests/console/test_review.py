import html
import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from promotions.models import LivePin
from proposals.models import Proposal
from tests.support.actions import Actions
from tests.support.jobs import run_jobs
from tests.support.release import AGENT, SUITE


def page(person, proposal, query=""):
    return html.unescape(person.browser().get(f"/proposals/{proposal['id']}{query}").text)


def act(person, proposal, verb, **fields):
    here = f"/proposals/{proposal['id']}"
    answer = person.browser().post(f"{here}/{verb}", fields, headers={"Referer": here}, follow=True)
    return html.unescape(answer.text)


def approve(person, proposal):
    return act(person, proposal, "decide", decision="approve", approval=proposal["promotion"]["approvalId"])


def can_approve(content):
    return "disabled" not in re.search(r'<button[^>]* value="approve"[^>]*>', content)[0]


def pair(item):
    return f"{item['id']}:{Proposal.objects.get(pk=item['id']).approval_id}"


def test_the_page_shows_the_gain_the_change_and_the_cases(cast, release):
    content = page(cast.reviewer, release.in_review(15))
    assert "A gain of +50.0 points" in content
    assert re.search(r">5</del>.*>15</ins>", content)
    assert "no idea" in content
    assert can_approve(content)


def test_broken_cases_come_first_and_a_loss_cannot_be_requested(cast, release):
    content = page(cast.member, release.evaluated(0))
    assert re.search(r'aria-current="true">Broken <span class="count">5<', content)
    assert re.search(r"disabled>Request review", content)


@pytest.mark.parametrize(
    ("who", "why"), [("viewer", "needs the reviewer role; yours is viewer"), ("senior", "someone else must decide")]
)
def test_a_button_that_cannot_be_used_says_why(cast, release, who, why):
    proposal = release.in_review(by=cast.senior)
    content = page(getattr(cast, who), proposal)
    assert why in content
    assert not can_approve(content)
    approve(getattr(cast, who), proposal)
    assert release.skill() == 5


def test_a_page_from_before_an_escalation_decides_nothing(cast, release):
    seen = release.in_review()
    release.decide(seen, "escalate")
    assert "escalated already" in approve(cast.senior, seen)
    assert release.get(seen)["status"] == "in-review"


def test_a_decision_must_name_the_request_that_was_seen(cast, release):
    proposal = release.in_review()
    assert "Approval: This field is required" in act(cast.reviewer, proposal, "decide", decision="approve")
    assert release.skill() == 5


def test_approving_after_another_change_went_live_applies_nothing(cast, release):
    seen = release.in_review(15)
    release.promoted(18)
    assert not can_approve(page(cast.reviewer, seen))
    assert "Nothing was applied. Since review was requested, what is live changed." in approve(cast.reviewer, seen)
    assert release.skill() == 18


def test_after_a_policy_change_the_author_can_ask_again(cast, release):
    proposal = release.in_review()
    assert "Only an open request that is out of date" in act(cast.member, proposal, "supersede")
    release.policy({"approvals": {"role": "senior"}})
    act(cast.member, proposal, "supersede")
    assert "Review requested" in act(cast.member, proposal, "request")
    approve(cast.senior, release.get(proposal))
    assert release.skill() == 15


def test_an_expired_request_says_so(cast, release):
    proposal = release.in_review()
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        assert "expired undecided" in approve(cast.reviewer, proposal)
        assert "You can ask again" in page(cast.member, proposal)


def test_a_request_without_evidence_is_marked_wherever_it_shows(cast, release):
    proposal = release.propose()
    act(cast.member, proposal, "request", without_evidence="yes", note="Urgent")
    assert release.get(proposal)["status"] == "draft"
    act(cast.admin, proposal, "request", without_evidence="yes", note="Urgent")
    browser = cast.reviewer.browser()
    assert "Without evidence" in browser.get("/").text
    approve(cast.reviewer, release.get(proposal))
    agent = f"/agents/{AGENT}/"
    for url in (f"/proposals/{proposal['id']}", "/proposals/", "/overview/", "/agents/", agent, f"{agent}history"):
        assert "Without evidence" in browser.get(url).text, url


def test_an_evaluation_can_be_watched_cancelled_and_resumed(cast, release):
    proposal, browser = release.propose(), cast.member.browser()
    content = act(cast.member, proposal, "evaluate", suite=SUITE, rule="better", repetitions=2, max_cost_usd=1)
    run = re.search(r'hx-get="(/evaluations/[^/]+)/progress', content)[1]
    assert "<progress" in browser.get(f"{run}/progress").text
    browser.post(f"{run}/cancel")
    assert "Evaluation cancelled" in page(cast.member, proposal)
    browser.post(f"{run}/resume")
    run_jobs()
    assert browser.get(f"{run}/progress")["HX-Refresh"] == "true"
    assert release.get(proposal)["status"] == "evaluated"


def test_two_clicks_on_roll_back_go_back_once(cast, release):
    first = release.promoted(12)
    release.promoted(20, from_version=first["candidate"]["agentVersion"])
    url = f"/agents/{AGENT}/pins/{LivePin.objects.get().pk}/roll-back"
    assert [cast.reviewer.browser().post(url).status_code for _ in range(2)] == [302, 409]
    assert release.skill() == 12


def test_a_bulk_decision_reports_on_each_item(cast):
    actions = Actions(cast)
    items = [actions.upsert({"a": "1"}), actions.upsert({"a": "2"}), actions.script(by=cast.reviewer), actions.script()]
    fields = {"decision": "approve", "chosen": [pair(item) for item in items]}
    content = cast.reviewer.browser().post("/proposals/decide", fields).text
    assert "2 of 4 decided" in content
    assert "Nothing was applied" in content
    assert "someone else must decide" in content
    assert [actions.get(item)["status"] for item in items] == ["applied", "expired", "pending", "applied"]


def test_the_inboxs_address_holds_its_view(cast):
    actions, browser = Actions(cast), cast.reviewer.browser()
    own, script, done = actions.script("own", by=cast.reviewer), actions.script("Strasse"), actions.upsert({"a": "1"})
    actions.act(done, "approve")

    def listed(**query):
        return re.findall(r'class="title clip" href="/proposals/([^"]+)', browser.get("/", query).text)

    assert listed() == listed(page=7) == [script["id"], own["id"]]
    assert listed(order="oldest") == [own["id"], script["id"]]
    assert listed(needs_me=1) == listed(q="STRAßE") == [script["id"]]
    assert listed(status="applied") == listed(status="all", kind="app.file_upsert") == [done["id"]]
    assert browser.get("/", {"status": "unheard-of"}).status_code == 400


def test_a_difference_that_is_cut_short_says_so_and_can_be_seen_whole(cast):
    item = Actions(cast).upsert({"a.txt": "".join(f"line {number}\n" for number in range(1600))})
    assert "Only the first 1,500 of 1,600 lines" in page(cast.viewer, item)
    assert "line 1599" in page(cast.viewer, item, "?whole=1")
