from datetime import datetime
from functools import partial
from uuid import UUID

import django_filters
from django.db.models import QuerySet

from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.api.filters import one_of, text
from core.errors import StaleReview
from core.shapes import Empty, JsonObject, Page, Shape
from memory import models
from memory.api.shapes import Erased, Memory, Provenance, Released, present_memory, present_provenance, present_release
from memory.services import advancing, erasure, evaluating, proposing, reviewing
from memory.specs import Because, CandidateSpec, PromotionSpec, ReviewSpec
from memory.states import STATES, in_states, with_state
from proposals.screening.findings import Finding

mutation = partial(endpoint, "POST", needs_key=True)
ONE = "/v1/candidates/{candidate_id}"


class Accepted(Shape):
    id: UUID
    state: str
    content_digest: str
    provenance_verified: bool


class Candidate(Accepted):
    namespace_id: UUID
    stable_key: str | None
    memory_class: str
    trust_class: str
    canonical_text: str
    payload: JsonObject
    valid_until: datetime | None
    erased: bool
    author: str
    created_at: datetime
    findings: list[Finding]
    latest_evaluation_id: UUID | None
    latest_approved_review_id: UUID | None
    screening_error: str = ""
    provenance: Provenance | None = None
    related_memories: list[Memory] | None = None


class Screened(Shape):
    candidate_id: UUID
    state: str
    findings: list[Finding]


class Started(Shape):
    candidate_id: UUID
    evaluation_run_id: UUID
    status: str


class Reviewed(Shape):
    review_id: UUID
    candidate_id: UUID
    evaluation_run_id: UUID | None
    decision: str
    state: str


class CandidateFilter(django_filters.FilterSet):  # type: ignore[misc]
    namespaceId = django_filters.UUIDFilter("namespace_id")
    stableKey = text("stable_key")
    state = one_of("state", STATES, method="in_state")

    def in_state(self, rows: QuerySet[models.Candidate], _: str, state: str) -> QuerySet[models.Candidate]:
        return in_states(rows, state)


def present(row: models.Candidate) -> Candidate:
    proposal = row.proposal
    approved = proposal.reviewed_at and row.state not in ("rejected", "quarantined")
    return Candidate(
        id=row.pk,
        state=row.state,
        content_digest=row.content_digest,
        provenance_verified=row.provenance_verified,
        namespace_id=row.namespace_id,
        stable_key=row.stable_key or None,
        memory_class=row.memory_class,
        trust_class=row.trust_class,
        canonical_text=row.text,
        payload=row.payload,
        valid_until=row.valid_until,
        erased=row.erased_at is not None,
        author=proposal.author,
        created_at=row.created_at,
        findings=row.findings,
        latest_evaluation_id=proposal.eval_run_id,
        latest_approved_review_id=proposal.approval_id if approved else None,
        screening_error=row.screening_error,
    )


class CandidateViewSet(ApiViewSet):
    def _find(self, candidate_id: object) -> models.Candidate:
        return with_state(self.actor).find(self.actor, pk=candidate_id)

    def _accepted(self, candidate_id: object) -> Accepted:
        row = self._find(candidate_id)
        return Accepted(row.pk, row.state, row.content_digest, row.provenance_verified)

    def _examine(self, candidate_id: str, body: Empty) -> advancing.Examined:
        return advancing.examine_candidate(self.actor, candidate_id)

    def _rehearse(self, candidate_id: str, body: PromotionSpec) -> None:
        reviewing.rehearse(self.actor, candidate_id, body)

    @endpoint("GET", "/v1/candidates", "candidates.list", filters=CandidateFilter)
    def index(self) -> Page[Candidate]:
        return self.page(with_state(self.actor).defer("source", "embedding"), present)

    @mutation("/v1/candidates", "candidates.create", Role.MEMBER, status=202)
    def propose(self, body: CandidateSpec) -> Accepted:
        """Proposes a memory. Secrets in it are redacted before it is stored, and it is then quarantined."""
        return self._accepted(proposing.propose(self.actor, body).pk)

    @endpoint("GET", ONE, "candidates.get")
    def retrieve(self, candidate_id: str) -> Candidate:
        """With its source, and the memories that its findings name."""
        row = self._find(candidate_id)
        answer = present(row)
        named = [finding.memory_id for finding in answer.findings if finding.memory_id]
        related = models.MemoryVersion.objects.related("candidate", "lineage").filter(pk__in=named)
        answer.provenance, answer.related_memories = present_provenance(row), [present_memory(m) for m in related]
        return answer

    @mutation(f"{ONE}/screen", "candidates.screen", Role.REVIEWER, status=202, prepare=_examine)
    def screen(self, candidate_id: str, body: Empty) -> Screened:
        """The state is final on return. A critical finding quarantines."""
        advancing.record_screening(self.actor, self.prepared)
        row = self._find(candidate_id)
        return Screened(row.pk, row.state, row.findings)

    @mutation(f"{ONE}/evaluate", "candidates.evaluate", Role.REVIEWER, status=202)
    def evaluate(self, candidate_id: str, body: Empty) -> Started:
        """Also for trying again, when the last evaluation did not pass or has gone stale."""
        evaluation = evaluating.evaluate(self.actor, candidate_id)
        return Started(evaluation.candidate_id, evaluation.pk, evaluation.status)

    @mutation(f"{ONE}/reviews", "candidates.review", Role.REVIEWER)
    def review(self, candidate_id: str, body: ReviewSpec) -> Reviewed:
        """For a person other than the author."""
        approval = reviewing.decide(self.actor, candidate_id, body)
        row = self._find(candidate_id)
        return Reviewed(approval.pk, row.pk, row.proposal.eval_run_id, body.decision, row.state)

    @mutation(f"{ONE}/promote", "candidates.promote", Role.REVIEWER, answer=Released, prepare=_rehearse)
    def promote(self, candidate_id: str, body: PromotionSpec) -> Released | StaleReview:
        """Makes an approved candidate live, in place of the active memory with the same stable key."""
        outcome = reviewing.promote(self.actor, candidate_id, body)
        return outcome if isinstance(outcome, StaleReview) else present_release(outcome)

    @mutation(f"{ONE}/withdraw", "candidates.withdraw", Role.MEMBER)
    def withdraw(self, candidate_id: str, body: Because) -> Accepted:
        """For the author or a reviewer, until it is live."""
        reviewing.withdraw(self.actor, candidate_id, body.reason)
        return self._accepted(candidate_id)

    @mutation(f"{ONE}/release", "candidates.release", Role.ADMIN, status=202)
    def release(self, candidate_id: str, body: Because) -> Accepted:
        """Takes a false alarm out of quarantine and evaluates it. A person must still approve it."""
        advancing.release(self.actor, candidate_id, body.reason)
        return self._accepted(candidate_id)

    @mutation(f"{ONE}/erase", "candidates.erase", Role.ADMIN)
    def erase(self, candidate_id: str, body: Because) -> Erased:
        """Removes its content everywhere, for good."""
        return Erased([row.pk for row in erasure.erase_candidate(self.actor, candidate_id, body.reason)])
