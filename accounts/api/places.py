from datetime import datetime
from uuid import UUID

import django_filters

from accounts import models
from accounts.services.places import OrgSpec, ProjectSpec, create_org, create_project
from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.api.filters import text
from core.shapes import Page, Shape


class Created(Shape):
    id: UUID


class Org(Shape):
    id: UUID
    tenant_id: UUID
    name: str
    slug: str
    created_at: datetime
    updated_at: datetime


class Project(Org):
    is_default: bool
    org_id: UUID | None = None
    description: str = ""


class OrgFilter(django_filters.FilterSet):  # type: ignore[misc]
    nameContains = text("name", "icontains")


class ProjectFilter(OrgFilter):
    orgId = django_filters.UUIDFilter("org_id")


def present_org(org: models.Org) -> Org:
    return Org(org.pk, org.tenant_id, org.name, org.slug, org.created_at, org.created_at)


def present_project(row: models.Project) -> Project:
    return Project(
        row.pk,
        row.tenant_id,
        row.name,
        row.slug,
        row.created_at,
        row.created_at,
        row.is_default,
        row.org_id,
        row.description,
    )


class OrgViewSet(ApiViewSet):
    @endpoint("GET", "/v1/orgs", "orgs.list", filters=OrgFilter)
    def index(self) -> Page[Org]:
        return self.page(models.Org.objects.visible_to(self.actor), present_org)

    @endpoint("POST", "/v1/orgs", "orgs.create", Role.ADMIN, status=201)
    def create(self, body: OrgSpec) -> Created:
        return Created(create_org(self.actor, body).pk)

    @endpoint("GET", "/v1/orgs/{org_id}", "orgs.get")
    def retrieve(self, org_id: str) -> Org:
        return present_org(models.Org.objects.find(self.actor, pk=org_id))


class ProjectViewSet(ApiViewSet):
    @endpoint("GET", "/v1/projects", "projects.list", filters=ProjectFilter)
    def index(self) -> Page[Project]:
        return self.page(models.Project.objects.visible_to(self.actor), present_project)

    @endpoint("POST", "/v1/projects", "projects.create", Role.ADMIN, status=201)
    def create(self, body: ProjectSpec) -> Created:
        return Created(create_project(self.actor, body).pk)

    @endpoint("GET", "/v1/projects/default", "projects.getDefault")
    def default(self) -> Project:
        return present_project(models.Project.objects.find(self.actor, is_default=True))

    @endpoint("GET", "/v1/projects/{project_id}", "projects.get")
    def retrieve(self, project_id: str) -> Project:
        return present_project(models.Project.objects.find(self.actor, pk=project_id))
