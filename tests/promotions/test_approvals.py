from datetime import timedelta

import pytest
import time_machine
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.services.members import remove_member
from audit.models import AuditEvent
from core.actors import Role
from core.errors import Forbidden
from core.tenancy import tenant_scope
from promotions.models import Approval
from proposals.models import Proposal
from proposals.services import review
from tests.support.cast import Cast
from tests.support.release import Release


def test_nothing_is_live_until_the_approval_and_then_at_once(release):
    proposal = release.in_review()
    assert release.skill() == 5
    done = release.decide(proposal)
    assert (done["kind"], done["approval"]["status"], release.skill()) == ("terminal", "approved", 15)
    assert done["decision"]["reviewerRoleAtDecision"] == "standard"


@pytest.mark.parametrize("decision", ["approve", "reject", "escalate"])
def test_no_author_requester_service_or_mere_member_decides(release, cast, decision):
    proposal = release.act(release.evaluated(by=cast.admin), "request", by=cast.senior)
    for caller in (cast.admin, cast.senior, cast.service, cast.member, cast.viewer):
        release.decide(proposal, decision, by=caller, expect=403)
    assert release.get(proposal)["status"] == "in-review"


def test_the_author_may_take_a_request_back(release, cast):
    proposal = release.in_review()
    release.decide(proposal, "withdraw", by=cast.person(Role.MEMBER), expect=403)
    release.decide(proposal, "withdraw", by=cast.member)
    assert release.get(proposal)["status"] == "withdrawn"


def test_the_database_itself_refuses_an_approval_by_a_service(release):
    release.in_review()
    with pytest.raises(IntegrityError), transaction.atomic():
        Approval.objects.update(decision="approve", decided_by="service:bot")


@pytest.fixture
def alone(db, stub):
    cast = Cast(people=["admin"])
    with tenant_scope(cast.tenant.pk):
        yield Release(cast, stub)


def test_the_only_reviewer_may_approve_their_own_change_in_the_console_and_the_trail_says_so(alone):
    admin = alone.cast.admin
    proposal = alone.in_review(by=admin)
    assert "console" in alone.decide(proposal, by=admin, expect=403)["error"]["message"]
    review.decide(admin.console_actor, Proposal.objects.get(), "approve")
    assert alone.skill() == 15
    assert AuditEvent.objects.get(action="proposal.decided").data["soleReviewer"] is True


def test_removing_the_other_reviewer_does_not_make_anyone_the_only_one(alone):
    admin = alone.cast.admin
    remove_member(admin.actor, alone.cast.reviewer.member)
    alone.in_review(by=admin)
    with pytest.raises(Forbidden):
        review.decide(admin.console_actor, Proposal.objects.get(), "approve")


def test_a_decided_approval_cannot_be_decided_again(release, cast):
    proposal = release.in_review()
    release.decide(proposal, "reject")
    assert release.decide(proposal, by=cast.senior, expect=409)["error"]["code"] == "approval-already-decided"
    assert release.skill() == 5


def test_an_approval_expires_after_seven_days_with_no_sweep_and_can_be_requested_again(release, cast):
    first = release.in_review()
    with time_machine.travel(timezone.now() + timedelta(days=7, seconds=1)):
        release.decide(first, expect=409)
        second = release.act(first, "request")
        release.decide(first, expect=409)
        listed = cast.reviewer.get("/v1/approvals", status=["expired", "pending"], expect=200)["data"]
        assert [row["status"] for row in listed] == ["pending", "expired"]
        release.decide(second)
    assert release.skill() == 15


def test_escalating_hands_the_decision_to_the_next_role_up(release, cast):
    proposal = release.in_review()
    done = release.decide(proposal, "escalate")
    assert (done["kind"], done["nextApproval"]["requiredRole"]) == ("escalated", "senior")
    assert done["approval"]["escalatedTo"] == done["nextApproval"]["id"]
    release.decide(proposal, by=cast.senior, expect=409)
    proposal = release.get(proposal)
    cast.reviewer.get(f"/v1/approvals/{proposal['promotion']['approvalId']}", expect=404)
    release.decide(proposal, expect=403)
    release.decide(proposal, "escalate", by=cast.senior)
    release.decide(release.get(proposal), "escalate", by=cast.admin, expect=409)
    release.decide(release.get(proposal), by=cast.admin)
    assert release.skill() == 15


def test_of_two_changes_from_one_version_the_later_is_superseded_and_cannot_undo_the_first(release):
    a, b = release.in_review(15), release.in_review(12)
    release.decide(b)
    release.decide(a)
    assert (release.get(a)["status"], release.skill()) == ("superseded", 12)
    checks = release.act(a, "request", expect=422)["error"]["details"]["checks"]
    assert [check["name"] for check in checks if not check["passed"]] == ["builtOnLive", "baselineIsLive"]


def test_a_change_above_the_scope_supersedes_too(release):
    narrow = release.in_review(15, release.segment("acme"))
    release.promoted(12)
    release.decide(narrow)
    assert (release.get(narrow)["status"], release.skill("company:acme")) == ("superseded", 12)


def test_a_new_policy_supersedes_what_was_asked_under_the_old_one(release):
    proposal = release.in_review()
    release.policy({})
    release.decide(proposal)
    assert (release.get(proposal)["status"], release.skill()) == ("superseded", 5)
    release.decide(release.act(proposal, "request"))
    assert release.skill() == 15


def test_content_cannot_change_under_an_approval(release):
    proposal = release.in_review()
    row = Proposal.objects.get()
    row.payload["content"]["values"]["skill"] = 500
    row.save()
    release.decide(proposal)
    assert (release.get(proposal)["status"], release.skill()) == ("superseded", 5)


def test_a_reviewer_limited_to_a_project_decides_only_within_it(release, cast):
    limited = cast.person(Role.REVIEWER, project_ids=[cast.project.pk])
    release.decide(release.in_review(), by=limited, expect=403)
    release.decide(release.in_review(scope=release.segment("acme")), by=limited)
