"""Tenants, orgs and projects."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction

from accounts.models import Org, Project
from accounts.scopes import OrgScope, Scope, covering, project_of, scope_invalid
from audit.services.trail import record
from core.actors import Actor, Role
from core.errors import BadInput, Conflict, Forbidden
from core.models import Tenant
from core.shapes import Description, Identifier, Name, Shape
from core.writes import locked, write


class OrgSpec(Shape):
    name: Name
    slug: Identifier


class ProjectSpec(Shape):
    name: Name
    slug: Identifier
    description: Description | None = None
    org_id: str | None = None
    is_default: bool | None = None


@transaction.atomic
def create_tenant(slug: str) -> Tenant:
    if not (slug.replace("-", "").replace("_", "").isalnum() and slug.isascii() and len(slug) <= 64):
        raise BadInput("A tenant's slug is up to 64 letters, digits, dashes and underscores.")
    tenant, created = Tenant.objects.get_or_create(slug=slug)
    if not created:
        raise Conflict(f"A tenant called {slug!r} exists already.", code="slug-conflict")
    operator = Actor.system(tenant.pk, "operator")
    with locked(tenant.pk):
        record(operator, "tenant.created", tenant, slug=slug)
        create_project(operator, ProjectSpec("Default", "default", is_default=True))
    return tenant


@write(Role.ADMIN)
def create_org(actor: Actor, spec: OrgSpec) -> Org:
    actor.require_tenant_admin()
    if Org.objects.filter(slug=spec.slug).exists():
        raise Conflict(f"An org with the slug {spec.slug!r} exists already.", code="slug-conflict")
    org = Org.objects.create(name=spec.name, slug=spec.slug)
    record(actor, "org.created", org, slug=org.slug)
    return org


@write(Role.ADMIN)
def create_project(actor: Actor, spec: ProjectSpec) -> Project:
    actor.require_tenant_admin()
    org = Org.objects.find(actor, pk=spec.org_id) if spec.org_id is not None else None
    if Project.objects.filter(org=org, slug=spec.slug).exists():
        raise Conflict(f"A project with the slug {spec.slug!r} exists already.", code="slug-conflict")
    if spec.is_default and Project.objects.filter(is_default=True).exists():
        raise Conflict("The tenant has a default project already.", code="project-default-already-exists")
    project = Project.objects.create(
        org=org, name=spec.name, slug=spec.slug, description=spec.description or "", is_default=bool(spec.is_default)
    )
    record(actor, "project.created", project, project.pk, slug=project.slug)
    return project


def project_or_default(actor: Actor, project_id: UUID | str | None) -> Project:
    """The project that a body names. An actor limited to one project has that one as their default."""
    projects = Project.objects.visible_to(actor)
    if project_id is not None:
        named = projects.filter(pk=project_id).first() if _is_uuid(project_id) else None
        if named is None:
            raise BadInput("`projectId` is not a project that you can use.")
        return named
    default = (projects if len(actor.project_ids or ()) == 1 else projects.filter(is_default=True)).first()
    if default is None:
        raise BadInput("Name a `projectId`: the default project is not one of yours.")
    return default


def _is_uuid(value: object) -> bool:
    try:
        UUID(str(value))
    except ValueError:
        return False
    return True


def project_limit(actor: Actor, project_ids: Iterable[UUID | str] | None) -> list[str] | None:
    """A checked limit, in the form that members and tokens store."""
    return None if project_ids is None else sorted({str(project_or_default(actor, pk).pk) for pk in project_ids})


def check_scope(actor: Actor, scope: Scope) -> None:
    if isinstance(scope, OrgScope) and not Org.objects.visible_to(actor).filter(pk=scope.org_id).exists():
        raise scope_invalid("`scope.orgId` is not an org that you can use.")
    if (project_id := project_of(scope)) and not Project.objects.visible_to(actor).filter(pk=project_id).exists():
        raise scope_invalid("`scope.projectId` is not a project that you can use.")


def require_reach(actor: Actor, scope: Scope) -> None:
    """Someone limited to some projects may not change what is live beyond them."""
    if not actor.can_read(project_of(scope)):
        raise Forbidden("This scope reaches beyond the projects that you are limited to.")


def scopes_covering(scope: Scope) -> list[Scope]:
    project_id = project_of(scope)
    org_id = Project.objects.filter(pk=project_id).values_list("org_id", flat=True).first() if project_id else None
    return covering(scope, org_id)
