from typing import Annotated, Any, get_args

from django.db.models import QuerySet
from msgspec import Meta

from accounts.api.filters import ScopeFilter
from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.api.filters import named, one_of
from core.errors import GateFailed
from core.models import TenantQuerySet
from core.shapes import Empty, Page, Reason, Shape
from evaluations.options import ComparisonOptions
from evaluations.services.suites import latest_version
from proposals import models
from proposals.api.block_shapes import Proposal, present_all
from proposals.services import blocks, outcomes, releases
from proposals.services.review import ExpiresIn
from proposals.status import BLOCK_STATUSES, in_block_status
from registry.models import Agent


class Evaluate(ComparisonOptions, kw_only=True):
    suite_id: str


class WithReason(Shape):
    reason: Reason | None = None


class RequestReview(WithReason):
    without_evidence: Annotated[bool, Meta(description="For an admin, with a `reason`.")] = False
    expires_in: ExpiresIn | None = None


class Withdraw(Shape):
    reason: Annotated[str, Meta(min_length=1, max_length=2000)]


class ProposalFilter(ScopeFilter):
    agentId = named("agent", Agent)
    tier = one_of("kind", get_args(blocks.Tier))
    status = one_of("status", BLOCK_STATUSES, method="with_status")

    def with_status(self, rows: QuerySet[Any], _: str, status: str) -> QuerySet[Any]:
        return in_block_status(rows, status)


def _answer(proposal: models.Proposal) -> Proposal:
    return present_all([proposal.pk])[0]


class ProposalViewSet(ApiViewSet):
    def _all(self) -> TenantQuerySet[models.Proposal]:
        return models.Proposal.objects.visible_to(self.actor).filter(family="block")

    def _one(self, proposal_id: str) -> models.Proposal:
        return self._all().find(self.actor, pk=proposal_id)

    @endpoint("GET", "/v1/proposals", "proposals.list", filters=ProposalFilter)
    def index(self) -> Page[Proposal]:
        """Prompt and settings proposals. A page filtered by status is full."""
        page = self.page_of_rows(self._all().only("created_at"))
        return Page(present_all(row.pk for row in page.data), page.has_more, page.next_cursor)

    @endpoint("POST", "/v1/proposals", "proposals.create", Role.MEMBER, status=(201, 200))
    def create(self, body: blocks.BlockDraft) -> Proposal:
        """A change that was proposed before is answered 200, with `X-Proposal-Deduped: true`."""
        proposal, is_new = blocks.propose(self.actor, body)
        if not is_new:
            self.status, self.headers["X-Proposal-Deduped"] = 200, "true"
        return _answer(proposal)

    @endpoint("GET", "/v1/proposals/{proposal_id}", "proposals.get")
    def retrieve(self, proposal_id: str) -> Proposal:
        return _answer(self._one(proposal_id))

    @endpoint("POST", "/v1/proposals/{proposal_id}/evaluate", "proposals.evaluate", Role.MEMBER, status=202)
    def evaluate(self, proposal_id: str, body: Evaluate) -> Proposal:
        """Starts replaying the candidate, and the version that serves its scope, on a test set."""
        proposal = self._one(proposal_id)
        blocks.evaluate(self.actor, proposal, latest_version(self.actor, body.suite_id), body)
        return _answer(proposal)

    @endpoint("POST", "/v1/proposals/{proposal_id}/rescore", "proposals.rescore", Role.MEMBER, status=202)
    def rescore(self, proposal_id: str, body: Empty) -> Proposal:
        """Scores the same replays again, with the judgments made since."""
        proposal = self._one(proposal_id)
        blocks.rescore(self.actor, proposal)
        return _answer(proposal)

    @endpoint(
        "POST",
        "/v1/proposals/{proposal_id}/request",
        "proposals.request",
        Role.MEMBER,
        status=(202, 201),
        answer=Proposal,
    )
    def request_review(self, proposal_id: str, body: RequestReview) -> Proposal | GateFailed:
        """Puts it before the gate: 202 `in-review`, 201 `promoted` when the approval is waived, or 422 `gate-failed`.

        After a 422 the proposal is `refused`, and `details.checks` explains each check.
        """
        proposal = self._one(proposal_id)
        promotion = blocks.request_review(
            self.actor, proposal, body.reason or "", without_evidence=body.without_evidence, expires_in=body.expires_in
        )
        self.status = 202 if promotion.approval_id else 201
        return releases.gate_failure(promotion) or _answer(proposal)

    @endpoint("POST", "/v1/proposals/{proposal_id}/rollback", "proposals.rollback", Role.REVIEWER)
    def roll_back(self, proposal_id: str, body: WithReason) -> Proposal:
        """Only while its version still serves the scope."""
        proposal = self._one(proposal_id)
        outcomes.roll_back(self.actor, proposal, body.reason or "")
        return _answer(proposal)

    @endpoint("POST", "/v1/proposals/{proposal_id}/withdraw", "proposals.withdraw", Role.MEMBER)
    def withdraw(self, proposal_id: str, body: Withdraw) -> Proposal:
        """Closes it. While it is in review, complete its approval with `withdraw` instead."""
        proposal = self._one(proposal_id)
        blocks.withdraw(self.actor, proposal, body.reason)
        return _answer(proposal)
