from datetime import datetime
from typing import Any
from uuid import UUID

import django_filters
from django.db.models import QuerySet

from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.api.filters import one_of, text
from core.models import TenantQuerySet
from core.shapes import Page, Shape
from memory import models
from memory.api import evaluations
from memory.api.shapes import Erased, Memory, Provenance, Released, present_memory, present_provenance, present_release
from memory.services import erasure, history, search
from memory.services.receipts import reads_of
from memory.specs import Because, RollbackSpec, SearchSpec
from memory.states import newly_expired
from proposals.screening.findings import Finding

READS_EXPLAINED = 25


class SearchResult(Shape):
    namespace_id: UUID
    revision: int
    read_receipt_id: UUID
    memories: list[search.Recalled]


class Read(Shape):
    id: UUID
    agent_id: str | None
    reader: str
    reader_name: str
    revision: int
    query: str
    purpose: str
    created_at: datetime


class Step(Shape):
    action: str
    actor: str
    actor_name: str
    reason: str
    at: datetime
    id: UUID | None = None
    revision: int | None = None


class Explanation(Shape):
    memory: Memory
    provenance: Provenance
    findings: list[Finding]
    evaluation: evaluations.Evaluation | None
    proposed: Step
    review: Step | None
    releases: list[Step]
    read_count: int
    reads: list[Read]


class MemoryFilter(django_filters.FilterSet):  # type: ignore[misc]
    namespaceId = django_filters.UUIDFilter("namespace_id")
    lineageId = django_filters.UUIDFilter("lineage_id")
    stableKey = text("lineage__stable_key")
    active = one_of("until", ["true", "false"], method="with_activity")

    def with_activity(self, rows: QuerySet[Any], _: str, wanted: str) -> QuerySet[Any]:
        active = models.MemoryVersion.is_active()
        expired = models.MemoryVersion.objects.filter(candidate__in=newly_expired()).values_list("until", flat=True)
        if wanted == "false" and None not in expired:
            # An index holds these. An expired memory joins them when the periodic job ends it.
            return rows.filter(until__isnull=False)
        return rows.filter(active if wanted == "true" else ~active)


def _read(row: models.ReadReceipt) -> Read:
    agent = row.agent.name if row.agent else None
    return Read(row.pk, agent, row.reader, row.reader_name, row.revision, row.query, row.purpose, row.created_at)


def explain(version: models.MemoryVersion) -> Explanation:
    candidate = version.candidate
    proposal, reads = candidate.proposal, reads_of(version)
    evaluation = candidate.evaluations.select_related("run").filter(run=proposal.eval_run_id).first()
    review = None
    if (approval := proposal.approval) and approval.decided_at:
        who = approval.decided_by, approval.decider_name
        review = Step(approval.status, *who, approval.note, approval.decided_at, id=approval.pk)
    return Explanation(
        memory=present_memory(version),
        provenance=present_provenance(candidate),
        findings=candidate.findings,
        evaluation=evaluations.present(evaluation) if evaluation else None,
        proposed=Step("proposed", proposal.author, proposal.author_name, "", proposal.created_at, id=proposal.pk),
        review=review,
        releases=[
            Step(row.action, row.actor, row.actor_name, row.reason, row.created_at, revision=row.number)
            for row in models.Revision.objects.filter(
                namespace=version.namespace_id, number__in=[version.since, version.until or 0]
            ).order_by("number")
        ],
        read_count=reads.count(),
        reads=[_read(row) for row in reads.order_by("-created_at")[:READS_EXPLAINED]],
    )


class MemoryViewSet(ApiViewSet):
    def _versions(self) -> TenantQuerySet[models.MemoryVersion]:
        return models.MemoryVersion.objects.related("candidate", "lineage").visible_to(self.actor)

    def _search(self, body: SearchSpec) -> search.Found:
        return search.find(self.actor, body)

    @endpoint("GET", "/v1/memory", "memory.list", filters=MemoryFilter)
    def index(self) -> Page[Memory]:
        """Every version, live or not."""
        return self.page(self._versions().defer("candidate__source", "candidate__embedding"), present_memory)

    @endpoint("POST", "/v1/memory/search", "memory.search", prepare=_search)
    def recall(self, body: SearchSpec) -> SearchResult:
        """Ranks what is live, or what was at `revision`, and leaves a read receipt."""
        found = self.prepared
        receipt = search.leave_receipt(self.actor, body, found)
        return SearchResult(found.namespace.pk, found.revision, receipt.pk, found.memories)

    @endpoint("GET", "/v1/memory/{memory_id}", "memory.get")
    def retrieve(self, memory_id: str) -> Memory:
        """With its source, and the latest 100 versions of its lineage."""
        version = self._versions().find(self.actor, pk=memory_id)
        answer = present_memory(version)
        lineage = self._versions().filter(lineage=version.lineage_id).order_by("-version")[:100]
        answer.lineage, answer.provenance = list(map(present_memory, lineage)), present_provenance(version.candidate)
        return answer

    @endpoint("GET", "/v1/memory/{memory_id}/explain", "memory.explain")
    def why(self, memory_id: str) -> Explanation:
        """Where it came from, who let it in, and who has read it. `review` is null after an automatic approval."""
        return explain(self._versions().find(self.actor, pk=memory_id))

    @endpoint("GET", "/v1/memory/{memory_id}/reads", "memory.reads")
    def reads(self, memory_id: str) -> Page[Read]:
        """Every search that returned it."""
        return self.page(reads_of(self._versions().find(self.actor, pk=memory_id)), _read)


class LineageViewSet(ApiViewSet):
    @endpoint("POST", "/v1/lineages/{lineage_id}/rollback", "lineages.rollback", Role.REVIEWER, needs_key=True)
    def rollback(self, lineage_id: str, body: RollbackSpec) -> Released:
        """Makes an earlier version's content live again, as a new version and revision."""
        return present_release(history.roll_back(self.actor, lineage_id, body.target_version_id, body.reason))

    @endpoint("POST", "/v1/lineages/{lineage_id}/retire", "lineages.retire", Role.REVIEWER, needs_key=True)
    def retire(self, lineage_id: str, body: Because) -> Released:
        """Takes the memory out of search. A rollback brings it back."""
        return present_release(history.retire(self.actor, lineage_id, body.reason))

    @endpoint("POST", "/v1/lineages/{lineage_id}/erase", "lineages.erase", Role.ADMIN, needs_key=True)
    def erase(self, lineage_id: str, body: Because) -> Erased:
        """Removes the content of every version, and of every candidate under the same key, for good."""
        return Erased([row.pk for row in erasure.erase_lineage(self.actor, lineage_id, body.reason)])
