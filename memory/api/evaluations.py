from datetime import datetime
from typing import Any
from uuid import UUID

import django_filters
from django.db.models import QuerySet

from core.api import ApiViewSet, endpoint
from core.lookups import referring_to
from core.shapes import Page, Shape
from memory import models
from memory.evidence import Result


class Artifact(Shape):
    kind: str
    results: list[Result]


class Evaluation(Shape):
    id: UUID
    candidate_id: UUID
    status: str
    reason: str
    baseline_revision: int
    created_at: datetime
    completed_at: datetime | None
    results: list[Result] | None = None
    artifacts: list[Artifact] | None = None


class EvaluationFilter(django_filters.FilterSet):  # type: ignore[misc]
    candidateId = django_filters.UUIDFilter("candidate_id")
    namespaceId = django_filters.UUIDFilter(method="in_namespace")

    def in_namespace(self, rows: QuerySet[Any], _: str, namespace_id: UUID) -> QuerySet[Any]:
        return referring_to(rows, "candidate", models.Candidate.objects.filter(namespace=namespace_id))


def present(row: models.Evaluation) -> Evaluation:
    run = row.run
    return Evaluation(
        row.pk, row.candidate_id, row.status, run.reason, row.baseline_revision, row.created_at, run.completed_at
    )


class EvaluationViewSet(ApiViewSet):
    @endpoint("GET", "/v1/evaluations", "evaluations.list", filters=EvaluationFilter)
    def index(self) -> Page[Evaluation]:
        """The evaluations of memory candidates."""
        return self.page(models.Evaluation.objects.related("run").visible_to(self.actor).defer("results_data"), present)

    @endpoint("GET", "/v1/evaluations/{evaluation_run_id}", "evaluations.get")
    def retrieve(self, evaluation_run_id: str) -> Evaluation:
        """`results` are the scenarios, which decide. `artifacts` has the recent real queries, which are only shown."""
        row = models.Evaluation.objects.related("run").find(self.actor, pk=evaluation_run_id)
        answer, results = present(row), row.results
        answer.results = [result for result in results if result.scenario_id]
        queries = [result for result in results if not result.scenario_id]
        answer.artifacts = [Artifact("scenarios", answer.results), Artifact("recent-queries", queries)]
        return answer
