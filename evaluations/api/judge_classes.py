from datetime import datetime
from typing import Any
from uuid import UUID

import django_filters
from django.db.models import QuerySet

from core.actors import Actor, Role
from core.api import ApiViewSet, endpoint
from core.api.filters import one_of, text
from core.errors import NotFound
from core.shapes import JsonObject, Page, Shape
from evaluations import models
from evaluations.services import judge_classes
from evaluations.specs import (
    JudgeClassChange,
    JudgeClassScope,
    JudgeClassSpec,
    ModelJudgeSpec,
    OneAgent,
    OneProject,
    WholeTenant,
)


class JudgeClass(Shape):
    id: UUID
    tenant_id: UUID
    scope: JudgeClassScope
    name: str
    weight: float
    created_at: datetime
    updated_at: datetime
    description: str = ""
    assertable_by: JsonObject | None = None
    unregistered_at: datetime | None = None
    provider_id: str | None = None
    model: str = ""


class UnregisteredJudgeClass(Shape):
    judge_class_id: UUID
    unregistered: bool


class JudgeClassFilter(django_filters.FilterSet):  # type: ignore[misc]
    scopeKind = one_of("scope", ["tenant", "project", "agent"], method="of_kind")
    projectId = django_filters.UUIDFilter(field_name="project_id")
    agentId = text("agent__name")

    def of_kind(self, rows: QuerySet[Any], _: str, kind: str) -> QuerySet[Any]:
        return rows.filter(project__isnull=kind == "tenant", agent__isnull=kind != "agent")


def present(row: models.JudgeClass, actor: Actor) -> JudgeClass:
    project = str(row.project_id)
    scope = OneAgent(project, row.agent.name) if row.agent else OneProject(project) if row.project_id else WholeTenant()
    rule = row.assertable_by and dict(row.assertable_by)
    if rule and "principalIds" in rule:
        rule["principalCount"] = len(rule["principalIds"])
        if not (actor.has(Role.ADMIN) and actor.can_read(row.project_id)):
            del rule["principalIds"]
    return JudgeClass(
        id=row.pk,
        tenant_id=row.tenant_id,
        scope=scope,
        name=row.name,
        weight=row.weight,
        created_at=row.created_at,
        updated_at=row.updated_at,
        description=row.description,
        assertable_by=rule,
        unregistered_at=row.unregistered_at,
        provider_id=row.provider.name if row.provider else None,
        model=row.model,
    )


class JudgeClassViewSet(ApiViewSet):
    @endpoint("GET", "/v1/judge-classes", "judgeClasses.list", filters=JudgeClassFilter)
    def index(self) -> Page[JudgeClass]:
        return self.page(judge_classes.live_classes().visible_to(self.actor), lambda row: present(row, self.actor))

    @endpoint("POST", "/v1/judge-classes", "judgeClasses.create", Role.ADMIN, status=201)
    def create(self, body: JudgeClassSpec) -> JudgeClass:
        """A judgment counts with its class's weight, or with 1 when it names none."""
        return present(judge_classes.create_judge_class(self.actor, body), self.actor)

    @endpoint("GET", "/v1/judge-classes/{judge_class_id}", "judgeClasses.get")
    def retrieve(self, judge_class_id: str) -> JudgeClass:
        row = models.JudgeClass.objects.related("agent", "provider").find(self.actor, pk=judge_class_id)
        return present(row, self.actor)

    @endpoint("PATCH", "/v1/judge-classes/{judge_class_id}", "judgeClasses.update", Role.ADMIN)
    def change(self, judge_class_id: str, body: JudgeClassChange) -> JudgeClass:
        """Test sets that are already published keep the weights they were built with."""
        return present(judge_classes.update_judge_class(self.actor, judge_class_id, body), self.actor)

    @endpoint("POST", "/v1/judge-classes/{judge_class_id}/unregister", "judgeClasses.unregister", Role.ADMIN)
    def unregister(self, judge_class_id: str) -> UnregisteredJudgeClass:
        return UnregisteredJudgeClass(judge_classes.unregister_judge_class(self.actor, judge_class_id).pk, True)

    @endpoint("GET", "/v1/model-judge", "modelJudge.get")
    def model_judge(self) -> JudgeClass:
        if (row := judge_classes.model_judge()) is None:
            raise NotFound("model judge")
        return present(row, self.actor)

    @endpoint("PUT", "/v1/model-judge", "modelJudge.set", Role.ADMIN)
    def save_model_judge(self, body: ModelJudgeSpec) -> JudgeClass:
        """Chooses the model that judges rubrics. It has a judge class of its own, which no caller can use."""
        return present(judge_classes.save_model_judge(self.actor, body), self.actor)
