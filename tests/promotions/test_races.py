"""Each race holds a request just after it has read its state, so that without the lock both would go on."""

import threading
from contextlib import suppress
from functools import partial

import pytest
from django.db import connection

from accounts.models import Org
from audit.services.verification import verify
from core import writes
from promotions.models import LivePin, Promotion
from proposals.services import outcomes, records
from tests.support.races import together
from tests.support.release import AGENT, SUITE, TENANT

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def meet_after(monkeypatch):
    def patch(module, name, patience=0.5):
        original, meeting = getattr(module, name), threading.Barrier(2)

        def waiting(*args, **kwargs):
            result = original(*args, **kwargs)
            with suppress(threading.BrokenBarrierError):
                meeting.wait(patience)
            return result

        monkeypatch.setattr(module, name, waiting)

    return patch


def approve_both(release, meet_after, patience=0.5):
    first, second = release.in_review(15), release.in_review(12)
    reviewers = (release.cast.reviewer, release.cast.senior)
    meet_after(outcomes, "what_moved", patience)
    together(
        *(partial(release.decide, row, by=by, expect=None) for row, by in zip((first, second), reviewers, strict=True))
    )
    return sorted(release.get(row)["status"] for row in (first, second))


def test_of_two_rival_approvals_one_goes_live_and_one_is_superseded(release, meet_after):
    assert approve_both(release, meet_after) == ["promoted", "superseded"]
    assert LivePin.objects.count() == 1
    assert verify(release.cast.tenant.pk).is_whole


@pytest.fixture
def writers_overlap(monkeypatch):
    """Takes away the lock, and what else makes writers queue: the audit chain and the board's counts."""
    monkeypatch.setattr(writes, "lock_tenant", lambda tenant_id: None)
    monkeypatch.setattr(records, "record", lambda *args, **kwargs: None)
    if connection.vendor != "postgresql":
        yield False
        return
    connection.cursor().execute("ALTER TABLE proposals_proposal DISABLE TRIGGER USER")
    yield True
    connection.cursor().execute("ALTER TABLE proposals_proposal ENABLE TRIGGER USER")


def test_it_is_the_lock_that_settles_that_race_where_writers_overlap(release, meet_after, writers_overlap):
    statuses = approve_both(release, meet_after, patience=15 if writers_overlap else 0.5)
    assert (statuses == ["promoted", "superseded"]) is not writers_overlap


def test_one_approval_decided_twice_at_once_counts_once(release, cast):
    proposal = release.in_review()
    answers = together(
        partial(release.decide, proposal, "approve", by=cast.reviewer, expect=None),
        partial(release.decide, proposal, "approve", by=cast.senior, expect=None),
    )
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert Promotion.objects.filter(outcome="promoted").count() == 2


def test_an_approval_against_a_rollback_ends_as_if_one_came_first(release, cast, meet_after):
    live = release.promoted(10)
    waiting = release.in_review(20, from_version=live["candidate"]["agentVersion"])
    senior = cast.senior
    meet_after(outcomes, "kind_of")
    _, rollback = together(
        partial(release.decide, waiting), partial(release.act, live, "rollback", by=senior, expect=None)
    )
    outcome = (rollback.status_code, release.get(waiting)["status"], release.skill())
    assert outcome in [(200, "superseded", 5), (409, "promoted", 20)]
    assert cast.viewer.get(f"/v1/agents/{AGENT}/live-versions", expect=200)["data"][0]["scope"] == TENANT


def test_two_proposals_evaluated_at_one_instant_get_distinct_versions(release, cast):
    drafts = [release.propose(skill) for skill in (11, 12)]
    calls = [
        partial(release.act, draft, "evaluate", {"suiteId": SUITE}, by=by)
        for draft, by in zip(drafts, (cast.member, cast.admin), strict=True)
    ]
    assert sorted(row["candidate"]["agentVersion"] for row in together(*calls)) == ["1.0.1", "1.0.2"]


def test_simultaneous_requests_with_one_key_get_one_answer(cast):
    create = partial(cast.admin.post, "/v1/orgs", {"name": "North", "slug": "north"}, key="k", expect=201)
    assert len({answer["id"] for answer in together(*[create] * 4)}) == Org.objects.count() == 1
