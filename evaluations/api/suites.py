from typing import Annotated, Any
from uuid import UUID

import django_filters
from django.db.models import QuerySet
from msgspec import Meta
from msgspec.structs import asdict

from accounts.api.filters import PlaceFilter
from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.api.filters import text
from core.errors import NotFound
from core.shapes import Description, JsonObject, Page, Semver, Shape
from evaluations import models
from evaluations.services.judged_suites import build_from_judgments
from evaluations.services.suites import MAX_CASES, Heading, latest_version, publish_cases
from evaluations.specs import CaseContent, CaseSpec, ItemSummary, JudgedRunsSpec, Subject


class EvalSuite(Shape):
    id: str
    tenant_id: UUID
    project_id: UUID
    version: str
    kind: str
    spec: JsonObject
    description: str = ""


class CasesSpec(Shape):
    cases: Annotated[list[CaseSpec], Meta(max_length=MAX_CASES)]
    version: Semver | None = None
    project_id: str | None = None
    description: Description | None = None


class PublishedSuite(Shape):
    suite_id: str
    version: str
    kind: str
    case_count: int
    truncated: bool


class EvalCase(CaseContent, kw_only=True):
    case_id: UUID
    subject: Subject
    output: Any
    items: list[ItemSummary]


class InProject(Shape):
    project_id: UUID | None = None


class SuiteFilter(PlaceFilter):
    kind = django_filters.CharFilter(method="of_kind", help_text="Every test set is `judged`.")
    name = text("name", "startswith")

    def of_kind(self, rows: QuerySet[Any], _: str, kind: str) -> QuerySet[Any]:
        return rows if kind == models.EvalRun.JUDGED else rows.none()


def present(version: models.SuiteVersion) -> EvalSuite:
    suite, spec = version.suite, {**version.source, "caseCount": version.case_count, "digest": version.digest}
    kind = models.EvalRun.JUDGED
    return EvalSuite(suite.name, suite.tenant_id, suite.project_id, version.version, kind, spec, version.description)


def present_latest(suite: models.Suite) -> EvalSuite:
    assert suite.latest is not None
    return present(suite.latest)


def present_case(case: models.Case) -> EvalCase:
    fields: dict[str, Any] = asdict(case.content)
    fields.update(case_id=case.key, subject=case.content.subject or Subject("", ""))
    return EvalCase(**fields)


def published(version: models.SuiteVersion, truncated: bool = False) -> PublishedSuite:
    return PublishedSuite(version.suite.name, version.version, models.EvalRun.JUDGED, version.case_count, truncated)


class SuiteViewSet(ApiViewSet):
    @endpoint("GET", "/v1/eval-suites", "evalSuites.list", filters=SuiteFilter)
    def index(self) -> Page[EvalSuite]:
        """Each test set at its highest version."""
        return self.page(models.Suite.objects.related("latest__suite").visible_to(self.actor), present_latest)

    @endpoint("GET", "/v1/eval-suites/{suite_id}", "evalSuites.get")
    def retrieve(self, suite_id: str, query: InProject) -> EvalSuite:
        version = latest_version(self.actor, suite_id)
        if query.project_id not in (None, version.suite.project_id):
            raise NotFound("eval suite")
        return present(version)

    @endpoint("GET", "/v1/eval-suites/{suite_id}/versions", "evalSuites.versions.list")
    def versions(self, suite_id: str) -> Page[EvalSuite]:
        return self.page(models.Suite.objects.find(self.actor, name=suite_id).versions.all(), present)

    @endpoint(
        "POST",
        "/v1/eval-suites/{suite_id}/versions/from-judgments",
        "evalSuites.buildFromJudgments",
        Role.ADMIN,
        status=201,
    )
    def from_judgments(self, suite_id: str, body: JudgedRunsSpec) -> PublishedSuite:
        """Copies the agent's newest 1,000 judged runs, with their judgments and corrections."""
        return published(*build_from_judgments(self.actor, suite_id, body))

    @endpoint(
        "POST", "/v1/eval-suites/{suite_id}/versions/from-cases", "evalSuites.buildFromCases", Role.MEMBER, status=201
    )
    def from_cases(self, suite_id: str, body: CasesSpec) -> PublishedSuite:
        """Without `version` it takes the next number. A member can start a test set; further versions need an admin."""
        heading = Heading(suite_id, body.version, body.project_id, body.description)
        return published(publish_cases(self.actor, heading, body.cases))

    @endpoint("GET", "/v1/eval-suites/{suite_id}/versions/{version}/cases", "evalSuites.listCases")
    def cases(self, suite_id: str, version: str) -> Page[EvalCase]:
        """In the order they were stored."""
        suite = models.Suite.objects.find(self.actor, name=suite_id)
        found = models.SuiteVersion.objects.find(self.actor, suite=suite, version=version)
        return self.page(found.cases.all(), present_case, order=["position"])
