from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any, Literal
from uuid import NAMESPACE_OID, UUID, uuid5

import django_filters
from django.db.models import QuerySet

from accounts.api.filters import PlaceFilter
from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.api.filters import one_of, unchanged
from core.api.paging import NEWEST_FIRST
from core.models import TenantQuerySet
from core.shapes import JsonObject, Page, Reason, Shape
from promotions import models
from promotions.services.approvals import Decision
from proposals.models import Proposal
from proposals.services import review

_STATUSES = ["pending", "assigned", "in_review", "expired", *models.Approval.STATUSES.values()]


class Complete(Shape):
    decision: Decision
    rationale: Reason | None = None
    value: Any = None


class ReviewDecision(Shape):
    id: UUID
    approval_id: UUID
    decision: str
    reviewer_id: UUID
    reviewer_role_at_decision: str
    decided_at: datetime
    decided_by: str
    decider_name: str
    rationale: str = ""


class Approval(Shape):
    id: UUID
    tenant_id: UUID
    subject_kind: str
    subject_ref: JsonObject
    required_role: str
    status: str
    title: str
    description: str
    context: JsonObject
    created_at: datetime
    updated_at: datetime
    expires_at: datetime
    requested_by: str
    separate_approver: bool
    project_id: UUID | None = None
    decided_at: datetime | None = None
    decision: ReviewDecision | None = None
    escalated_from: UUID | None = None
    escalated_to: UUID | None = None


class Completed(Shape):
    kind: Literal["terminal", "escalated"]
    approval: Approval
    decision: ReviewDecision
    waitpoint_resolved: bool
    next_approval: Approval | None = None


class ApprovalFilter(PlaceFilter):
    status = django_filters.MultipleChoiceFilter(choices=[(name, name) for name in _STATUSES], method="with_status")
    requiredRole = one_of("required_role", ["standard", "senior", "admin"], method="with_role")
    decidedBy = one_of("decided_by", ["me"], method="decided_by_caller")
    assignedTo = one_of("id", ["me"], method="assigned", help_text="Approvals go to a role, so none is assigned.")
    createdAfter = django_filters.IsoDateTimeFilter("created_at", "gt")
    order = one_of("id", ["asc", "desc"], method=unchanged)

    def with_status(self, rows: QuerySet[Any], _: str, statuses: list[str]) -> QuerySet[Any]:
        return rows.filter(reduce(or_, map(models.Approval.having_status, statuses)))

    def with_role(self, rows: QuerySet[Any], _: str, role: str) -> QuerySet[Any]:
        return rows.filter(required_role=Role.from_wire(role))

    def decided_by_caller(self, rows: QuerySet[Any], *_: str) -> QuerySet[Any]:
        return rows.filter(decided_by=self.request.auth.ref)

    def assigned(self, rows: QuerySet[Any], *_: str) -> QuerySet[Any]:
        return rows.none()


def _decision(row: models.Approval) -> ReviewDecision | None:
    if row.decided_at is None:
        return None
    kind, _, identity = row.decided_by.partition(":")
    # A service, which can only withdraw its own request, has a name where clients expect a UUID.
    reviewer_id = UUID(identity) if kind == "user" else uuid5(NAMESPACE_OID, row.decided_by)
    role = Role(row.decider_role).on_wire
    return ReviewDecision(
        row.pk, row.pk, row.decision, reviewer_id, role, row.decided_at, row.decided_by, row.decider_name, row.note
    )


def present_all(rows: list[models.Approval]) -> list[Approval]:
    proposals = Proposal.objects.related("agent", "promotion").defer("payload", "search_text")
    by_id = proposals.in_bulk({row.proposal_id for row in rows})
    return [_present(row, by_id[row.proposal_id]) for row in rows]


def _present(row: models.Approval, proposal: Proposal) -> Approval:
    subject = {"proposalId": proposal.pk, "kind": proposal.kind, "scope": row.scope_data}
    if proposal.agent:
        subject["agentId"] = proposal.agent.name
    if proposal.promotion and proposal.approval_id == row.pk:
        subject |= {"promotionId": proposal.promotion_id, "withoutEvidence": proposal.promotion.without_evidence}
    successor = getattr(row, "escalated_to", None)
    return Approval(
        id=row.pk,
        tenant_id=row.tenant_id,
        subject_kind="agent-promotion" if proposal.family in ("block", "version") else proposal.family,
        subject_ref=subject,
        required_role=Role(row.required_role).on_wire,
        status=row.status,
        title=proposal.title,
        description=proposal.reasoning,
        context=row.basis,
        created_at=row.created_at,
        updated_at=row.decided_at or row.created_at,
        expires_at=row.expires_at,
        requested_by=row.requested_by,
        separate_approver=True,
        project_id=row.project_id,
        decided_at=row.decided_at,
        decision=_decision(row),
        escalated_from=row.escalated_from_id,
        escalated_to=successor.pk if successor else None,
    )


class ApprovalViewSet(ApiViewSet):
    def _within_rank(self) -> TenantQuerySet[models.Approval]:
        above = [role for role in Role if not self.actor.has(role)]
        return models.Approval.objects.related("escalated_to").visible_to(self.actor).exclude(required_role__in=above)

    @endpoint("GET", "/v1/approvals", "approvals.list", Role.REVIEWER, filters=ApprovalFilter)
    def index(self) -> Page[Approval]:
        """The approvals that the caller's role is high enough for."""
        order = ("created_at", "id") if self.request.GET.get("order") == "asc" else NEWEST_FIRST
        page = self.page_of_rows(self._within_rank(), order)
        return Page(present_all(page.data), page.has_more, page.next_cursor)

    @endpoint("GET", "/v1/approvals/{approval_id}", "approvals.get", Role.REVIEWER)
    def retrieve(self, approval_id: str) -> Approval:
        return present_all([self._within_rank().find(self.actor, pk=approval_id)])[0]

    @endpoint("POST", "/v1/approvals/{approval_id}/complete", "approvals.complete", Role.MEMBER)
    def complete(self, approval_id: str, body: Complete) -> Completed:
        """A reviewer who neither wrote nor requested the change decides it. Those who did may only `withdraw`."""
        seen = models.Approval.objects.find(self.actor, pk=approval_id)
        proposal = Proposal.objects.get(pk=seen.proposal_id)
        decided = review.decide(self.actor, proposal, body.decision, body.rationale or "", approval_id=seen.pk)
        approval, *successor = present_all([decided, *([decided.escalated_to] if body.decision == "escalate" else [])])
        assert approval.decision is not None
        return Completed("escalated" if successor else "terminal", approval, approval.decision, False, *successor)
