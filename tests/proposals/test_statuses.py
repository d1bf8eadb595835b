"""All thirteen statuses, reached through the API."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from proposals.models import Proposal
from proposals.status import BLOCK_STATUSES, ON_BOARD, block_statuses, board_statuses
from tests.support.release import SUITE

ALLOWED = {
    "evaluate": {"draft", "evaluated", "not-better", "evaluation-failed", "refused", "superseded", "expired"},
    "rescore": {"evaluated", "not-better", "refused", "superseded", "expired"},
    "request": {"evaluated", "not-better", "refused", "superseded", "expired"},
    "withdraw": set(BLOCK_STATUSES) - {"in-review", "promoted", "rejected", "rolled-back", "withdrawn"},
    "rollback": {"promoted"},
}
BODIES = {"evaluate": {"suiteId": SUITE}, "withdraw": {"reason": "Not needed."}}


@pytest.fixture
def one_of_each(release):
    """A proposal in each status, each for a segment of its own."""
    cast, at = release.cast, release.segment
    found = {
        "draft": release.propose(15, at("draft")),
        "evaluated": release.evaluated(15, at("evaluated")),
        "not-better": release.evaluated(6, at("not-better")),
        "refused": release.evaluated(6, at("refused")),
        "in-review": release.in_review(15, at("in-review")),
        "rejected": release.in_review(15, at("rejected")),
        "expired": release.act(release.evaluated(15, at("expired")), "request", {"expiresIn": 60}),
        "superseded": release.in_review(16, at("promoted")),
        "promoted": release.promoted(15, at("promoted")),
        "rolled-back": release.promoted(15, at("rolled-back")),
        "withdrawn": release.propose(15, at("withdrawn")),
        "evaluation-failed": release.act(release.propose(17, at("failed")), "evaluate", {"suiteId": SUITE}),
        "evaluating": release.act(release.propose(18, at("evaluating")), "evaluate", {"suiteId": SUITE}),
    }
    release.act(found["refused"], "request", expect=422)
    release.decide(found["rejected"], "reject")
    release.decide(found["superseded"])
    release.act(found["rolled-back"], "rollback", {"reason": "Complaints."}, by=cast.reviewer, expect=200)
    release.act(found["withdrawn"], "withdraw", {"reason": "Not needed."}, expect=200)
    cast.member.post(f"/v1/eval-runs/{found['evaluation-failed']['evaluation']['evalRunId']}/cancel", expect=200)
    with time_machine.travel(timezone.now() + timedelta(seconds=61)):
        yield found


def test_each_status_is_shown_and_found_by_its_filter_alone(release, one_of_each):
    assert set(one_of_each) == set(BLOCK_STATUSES)
    for status, proposal in one_of_each.items():
        assert release.get(proposal)["status"] == status
        page = release.cast.viewer.get("/v1/proposals", status=status, limit=1, expect=200)
        assert ([row["id"] for row in page["data"]], page["hasMore"]) == ([proposal["id"]], False)


def test_every_proposal_has_exactly_one_status_in_each_table(release, one_of_each):
    release.act(one_of_each["superseded"], "request", expect=422)
    release.act(one_of_each["expired"], "evaluate", {"suiteId": SUITE})
    for rows, table in [
        (Proposal.objects.all(), block_statuses()),
        (Proposal.objects.filter(ON_BOARD), board_statuses()),
    ]:
        matched = [pk for condition in table.values() for pk in rows.filter(condition).values_list("pk", flat=True)]
        assert sorted(matched) == sorted(rows.values_list("pk", flat=True))


@pytest.mark.parametrize("verb", ALLOWED)
def test_each_step_is_allowed_from_exactly_its_statuses(release, one_of_each, verb):
    for status, proposal in one_of_each.items():
        response = release.act(proposal, verb, BODIES.get(verb), by=release.cast.senior, expect=None)
        if status in ALLOWED[verb]:
            assert response.status_code in (200, 202, 422), (status, response.content)
        else:
            assert response.json()["error"]["code"] == "proposal-invalid-state-transition", status
            assert (response.status_code, release.get(proposal)["status"]) == (409, status)


def test_the_fields_of_each_stage_are_filled(release, one_of_each):
    shown = {status: release.get(proposal) for status, proposal in one_of_each.items()}
    member, reviewer = release.cast.member.actor.ref, release.cast.reviewer.actor.ref
    assert not {"candidate", "evaluation", "promotion"} & set(shown["draft"])
    assert shown["draft"]["drafter"] == {"kind": "person", "by": member}
    evaluation = shown["evaluated"]["evaluation"]
    assert [evaluation[key] for key in ("baseline", "candidate", "delta", "cases")] == [0.25, 0.75, 0.5, 20]
    assert (evaluation["better"], shown["not-better"]["evaluation"]["better"]) == (True, False)
    assert {status: row["promotion"]["status"] for status, row in shown.items() if "promotion" in row} == {
        **{status: status for status in ("refused", "rejected", "expired", "superseded", "promoted")},
        "in-review": "pending-approval",
        "rolled-back": "promoted",
    }
    assert (shown["promoted"]["promotion"]["liveNow"], shown["rolled-back"]["promotion"]["liveNow"]) == (True, False)
    assert [shown["rolled-back"]["rolledBack"][key] for key in ("by", "reason")] == [reviewer, "Complaints."]
    assert [shown["withdrawn"]["withdrawn"][key] for key in ("by", "reason")] == [member, "Not needed."]


def test_a_page_of_every_status_takes_a_fixed_number_of_queries(release, one_of_each, django_assert_max_num_queries):
    for path in ("/v1/proposals", "/v1/approvals", "/v1/agents", "/v1/agents/acme.support/promotions", "/v1/audit"):
        with django_assert_max_num_queries(4):
            assert release.cast.admin.get(path, expect=200)["data"]
