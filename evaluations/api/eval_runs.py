from datetime import datetime
from typing import Any, Literal
from uuid import UUID

import django_filters
import msgspec
from django.db.models import QuerySet

from accounts.api.filters import PlaceFilter
from accounts.scopes import ProjectScope
from accounts.services.places import project_or_default
from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.api.filters import named, one_of
from core.bulk import read_rows
from core.lookups import referring_to
from core.models import TenantQuerySet
from core.shapes import JsonObject, Name, Page, Semver, Shape, plain
from evaluations import models
from evaluations.api.evaluation import Progress
from evaluations.api.judgments import no_flows
from evaluations.options import Cap, ComparisonOptions, Overrides, Plan
from evaluations.services import comparisons
from evaluations.services.results import ComparedCase, compared
from evaluations.services.suites import latest_version
from evaluations.specs import in_utc
from promotions.services.live import serving
from registry.models import Agent
from registry.services.agents import find_version


class AgentRef(Shape):
    agent_id: str
    version: Semver | None = None


class StartEvalRun(ComparisonOptions, kw_only=True):
    agent_ref: AgentRef
    project_id: str | None = None
    baseline: Literal["recorded"] = "recorded"
    overrides: Overrides | None = None
    dry_run: bool = False
    correlation_id: Name | None = None


class RescoreEvalRun(Shape):
    project_id: str | None = None


class ResumeEvalRun(Shape):
    max_cost_usd: Cap | None = None


class StartedEvalRun(Shape):
    run_id: UUID
    dry_run_preview: JsonObject | None = None


class EvalRun(Shape):
    run_id: UUID
    tenant_id: UUID
    project_id: UUID | None
    suite_id: str
    suite_version: str
    kind: str
    agent_ref: AgentRef
    status: str
    dry_run: bool
    started_at: datetime
    comparison: JsonObject
    progress: Progress
    calls: int
    spent_usd: float | None
    completed_at: datetime | None = None
    result: JsonObject | None = None
    error: str = ""
    correlation_id: str | None = None


def started(lookup: str) -> django_filters.IsoDateTimeFilter:
    def narrow(rows: QuerySet[Any], _: str, moment: datetime) -> QuerySet[Any]:
        return rows.filter(**{f"created_at__{lookup}": in_utc(moment)})

    return django_filters.IsoDateTimeFilter(field_name="created_at", method=narrow)


class EvalRunFilter(PlaceFilter):
    suiteId = django_filters.CharFilter(method="on_suite", strip=False)
    status = one_of("status", models.EvalRun.Status.values)
    agentId = named("agent", Agent)
    flowId = no_flows()
    to = started("lte")

    def on_suite(self, rows: QuerySet[Any], _: str, name: str) -> QuerySet[Any]:
        versions = list(models.SuiteVersion.objects.filter(suite__name=name).values_list("pk", flat=True))
        return referring_to(rows, "pk", comparison_runs().filter(suite_version__in=versions))


# `from` cannot be an attribute's name.
EvalRunFilter.base_filters["from"] = started("gte")


class CaseFilter(django_filters.FilterSet):  # type: ignore[misc]
    outcome = one_of("outcome", ["fixed", "broken", "same", "unknown"])
    awaitsJudgment = django_filters.BooleanFilter(field_name="awaits_judgment")


def present(run: models.EvalRun) -> EvalRun:
    assert run.suite_version is not None and run.candidate is not None
    asked = run.comparison
    always = {"baseline": "recorded", "reads": asked.reads, "repetitions": asked.repetitions, "k": asked.k}
    sometimes: dict[str, Any] = {"overrides": run.plan.overrides, "rescoreOf": run.rescore_of_id}
    comparison = always | {"classWeights": asked.class_weights} | run.options
    return EvalRun(
        run_id=run.pk,
        tenant_id=run.tenant_id,
        project_id=run.project_id,
        suite_id=run.suite_version.suite.name,
        suite_version=run.suite_version.version,
        kind=run.kind,
        agent_ref=AgentRef(run.candidate.agent.name, run.candidate.version),
        status=run.status,
        dry_run=run.plan.dry_run,
        started_at=run.created_at,
        comparison=comparison | {name: plain(value) for name, value in sometimes.items() if value},
        progress=Progress(run.done, run.total),
        calls=run.calls,
        spent_usd=run.spent_usd,
        completed_at=run.completed_at,
        result={"summary": run.summary} if run.summary else None,
        error=run.error,
        correlation_id=run.plan.correlation_id,
    )


def comparison_runs() -> TenantQuerySet[models.EvalRun]:
    return models.EvalRun.objects.related("suite_version__suite", "candidate__agent").filter(kind=models.EvalRun.JUDGED)


class EvalRunViewSet(ApiViewSet):
    def _run_of(self, run_id: str) -> models.EvalRun:
        return comparison_runs().find(self.actor, pk=run_id)

    @endpoint("POST", "/v1/eval-suites/{suite_id}/runs", "evalRuns.start", Role.MEMBER, status=201)
    def start(self, suite_id: str, body: StartEvalRun) -> StartedEvalRun:
        """Compares an agent version, by default its highest, with the one that serves the project."""
        suite = latest_version(self.actor, suite_id)
        agent = Agent.objects.related("latest").find(self.actor, name=body.agent_ref.agent_id)
        assert agent.latest is not None
        candidate = find_version(self.actor, agent, body.agent_ref.version or agent.latest.version)
        current = serving(agent, ProjectScope(project_or_default(self.actor, body.project_id).pk))
        plan = Plan(overrides=body.overrides, correlation_id=body.correlation_id, dry_run=body.dry_run)
        run = comparisons.start_comparison(
            self.actor, suite=suite, candidate=candidate, current=current, options=body, plan=plan
        )
        preview = {"cases": run.total, "mostReplays": run.total * 2 * body.repetitions, "current": current.version}
        return StartedEvalRun(run.pk, preview if body.dry_run else None)

    @endpoint("GET", "/v1/eval-runs", "evalRuns.list", filters=EvalRunFilter)
    def index(self) -> Page[EvalRun]:
        """Here a run's `result` has the summary alone."""
        return self.page(comparison_runs().visible_to(self.actor), present)

    @endpoint("GET", "/v1/eval-runs/{run_id}", "evalRuns.get")
    def retrieve(self, run_id: str) -> EvalRun:
        run = self._run_of(run_id)
        shown = present(run)
        if shown.result:
            stored = read_rows(run.results.order_by("position").values_list("result"), tuple[str])
            shown.result["perCase"] = [msgspec.Raw(result) for (result,) in stored]
        return shown

    @endpoint("GET", "/v1/eval-runs/{run_id}/cases", "evalRuns.listCases", filters=CaseFilter)
    def cases(self, run_id: str) -> Page[ComparedCase]:
        """A completed comparison's cases, with both versions' answers."""
        run = self._run_of(run_id)
        found = self.page_of_rows(run.results.all() if run.summary else run.results.none(), order=["position"])
        return Page(compared(run, found.data), found.has_more, found.next_cursor)

    @endpoint("POST", "/v1/eval-runs/{run_id}/cancel", "evalRuns.cancel", Role.MEMBER)
    def cancel(self, run_id: str) -> EvalRun:
        return present(comparisons.cancel(self.actor, self._run_of(run_id)))

    @endpoint("POST", "/v1/eval-runs/{run_id}/resume", "evalRuns.resume", Role.MEMBER)
    def resume(self, run_id: str, body: ResumeEvalRun) -> EvalRun:
        """Goes on with a failed or cancelled run, keeping the cases that it had finished."""
        return present(comparisons.resume(self.actor, self._run_of(run_id), max_cost_usd=body.max_cost_usd))

    @endpoint("POST", "/v1/eval-runs/{run_id}/rescore", "evalRuns.rescore", Role.MEMBER, status=201)
    def rescore(self, run_id: str, body: RescoreEvalRun) -> StartedEvalRun:
        """A new run that scores the same answers with the judgments made since. Nothing is replayed."""
        return StartedEvalRun(comparisons.rescore(self.actor, self._run_of(run_id)).pk)
