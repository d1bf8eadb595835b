from datetime import datetime
from typing import Any
from uuid import UUID

import django_filters
from django.db.models import QuerySet
from msgspec.structs import asdict

from accounts.api.filters import PlaceFilter
from accounts.scopes import Scope, TenantScope
from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.api.filters import one_of, text
from core.lookups import referring_to
from core.shapes import JsonObject, Page, Shape, plain
from evaluations import models
from evaluations.models.judgments import JUDGED
from evaluations.scoring.values import value_at
from evaluations.services.judgments import live_judgments, record_judgment, unregister_judgment
from evaluations.specs import JudgmentSpec, Subject
from registry.models import Agent


class Judge(Shape):
    kind: str
    id: str


class Judgment(Shape):
    id: UUID
    tenant_id: UUID
    project_id: UUID
    run_id: UUID
    subject: Subject
    item: JsonObject
    verdict: str
    asserted_by: Judge
    created_at: datetime
    reason: str = ""
    correction: Any = None
    judge_class_id: UUID | None = None
    restricted: bool = False
    participant_id: str = ""
    unregistered_at: datetime | None = None
    superseded_by: UUID | None = None


class JudgedRun(Shape):
    run_id: UUID
    subject: Subject
    input: Any
    output: Any
    segments: list[JsonObject]
    captured_at: datetime
    context: JsonObject | None = None


class JudgmentWithRun(Judgment, kw_only=True):
    run: JudgedRun
    item_value: Any


class UnregisteredJudgment(Shape):
    judgment_id: UUID
    unregistered: bool


def no_flows() -> django_filters.CharFilter:
    def nothing(rows: QuerySet[Any], *_: Any) -> QuerySet[Any]:
        return rows.none()

    return django_filters.CharFilter(method=nothing, help_text="Pawl has no flows, so this matches nothing.")


class JudgmentFilter(PlaceFilter):
    runId = django_filters.UUIDFilter(field_name="run_id")
    agentId = django_filters.CharFilter(method="of_agent", strip=False)
    agentVersion = django_filters.CharFilter(method="of_version", strip=False)
    flowId = no_flows()
    verdict = one_of("verdict", ["yes", "no"])
    judgeClassId = django_filters.UUIDFilter(field_name="judge_class_id")
    participantId = text("participant_id")

    def of_agent(self, rows: QuerySet[Any], _: str, name: str) -> QuerySet[Any]:
        return referring_to(rows, "run", _judged_runs().filter(agent__in=list(Agent.objects.filter(name=name))))

    def of_version(self, rows: QuerySet[Any], _: str, version: str) -> QuerySet[Any]:
        return referring_to(rows, "run", _judged_runs().filter(agent_version=version))

    def narrow(self, rows: QuerySet[Any], scope: Scope) -> QuerySet[Any]:
        if isinstance(scope, TenantScope):
            return rows
        return referring_to(rows, "run", super().narrow(_judged_runs(), scope))


def _judged_runs() -> QuerySet[models.Run]:
    return models.Run.objects.filter(JUDGED)


def present(row: models.Judgment) -> Judgment:
    kind, _, judge_id = row.asserted_by.partition(":")
    return Judgment(
        id=row.pk,
        tenant_id=row.tenant_id,
        project_id=row.run.project_id,
        run_id=row.run_id,
        subject=Subject(row.run.agent.name, row.run.agent_version),
        item=row.item,
        verdict=row.verdict,
        asserted_by=Judge("user" if kind == "user" else "service", judge_id),
        created_at=row.created_at,
        reason=row.reason,
        correction=row.correction,
        judge_class_id=row.judge_class_id,
        restricted=row.restricted,
        participant_id=row.participant_id,
        unregistered_at=row.unregistered_at,
        superseded_by=row.superseded_by,
    )


class JudgmentViewSet(ApiViewSet):
    @endpoint("GET", "/v1/judgments", "judgments.list", filters=JudgmentFilter)
    def index(self) -> Page[Judgment]:
        """Those that have been neither removed nor replaced."""
        rows = live_judgments().visible_to(self.actor).select_related("run__agent")
        return self.page(rows.defer("run__input", "run__output"), present)

    @endpoint("POST", "/v1/judgments", "judgments.create", Role.MEMBER, status=201)
    def create(self, body: JudgmentSpec) -> Judgment:
        """Yes or no on one item of a recorded run or a replay. It replaces the caller's earlier one on that item."""
        return present(record_judgment(self.actor, body))

    @endpoint("GET", "/v1/judgments/{judgment_id}", "judgments.get")
    def retrieve(self, judgment_id: str) -> JudgmentWithRun:
        row = models.Judgment.objects.related("run__agent").find(self.actor, pk=judgment_id)
        run, judgment = row.run, present(row)
        context = {"replayOf": plain(run.replay_of)} if run.replay_of else None
        captured_at = run.first_judged_at or row.created_at
        copy = JudgedRun(run.pk, judgment.subject, run.input, run.output, run.segments, captured_at, context)
        return JudgmentWithRun(**asdict(judgment), run=copy, item_value=value_at(run.output, row.pointer))

    @endpoint("POST", "/v1/judgments/{judgment_id}/unregister", "judgments.unregister", Role.MEMBER)
    def unregister(self, judgment_id: str) -> UnregisteredJudgment:
        """It stops counting, except in test sets that are already published."""
        return UnregisteredJudgment(unregister_judgment(self.actor, judgment_id).pk, True)
