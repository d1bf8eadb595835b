from collections.abc import Collection
from typing import Any, ClassVar, Self, TypeVar, cast
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from core.actors import Actor
from core.errors import NotFound
from core.tenancy import NoTenant, current_tenant_id

M = TypeVar("M", bound=models.Model, covariant=True)


class Tenant(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    slug = models.SlugField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    # The head of the audit chain, so that a trail cut short does not verify.
    audit_seq = models.BigIntegerField(default=0, editable=False)
    audit_hash = models.CharField(max_length=64, default="", editable=False)
    # Replaced whenever a pin moves. Each process keys its cache of live answers by it.
    live_epoch = models.UUIDField(default=uuid4, editable=False)

    def __str__(self) -> str:
        return self.slug


class TenantQuerySet(models.QuerySet[M]):
    def visible_to(self, actor: Actor) -> Self:
        if actor.project_ids is None:
            return self.all()
        return self.filter(cast("type[TenantModel]", self.model).within_projects(actor.project_ids))

    def find(self, actor: Actor, **lookup: Any) -> M:
        """The one row that matches. What the actor may not read does not exist."""
        try:
            return self.visible_to(actor).get(**lookup)
        except (self.model.DoesNotExist, ValidationError):  # type: ignore[attr-defined]
            raise NotFound(str(self.model._meta.verbose_name)) from None


class TenantManager(models.Manager[M]):
    def get_queryset(self) -> TenantQuerySet[M]:
        tenant_id = current_tenant_id()
        if tenant_id is None:
            raise NoTenant(f"{self.model.__name__} was queried without a tenant.")
        return TenantQuerySet(self.model, using=self._db).filter(tenant=tenant_id)

    def visible_to(self, actor: Actor) -> TenantQuerySet[M]:
        return self.get_queryset().visible_to(actor)

    def find(self, actor: Actor, **lookup: Any) -> M:
        return self.get_queryset().find(actor, **lookup)

    def related(self, *fields: str) -> TenantQuerySet[M]:
        """`select_related`, typed so that `find` and `visible_to` can follow."""
        return self.get_queryset().select_related(*fields)


class TenantModel(models.Model):
    """A row of one tenant. New rows join the current tenant."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    tenant = models.ForeignKey(Tenant, models.PROTECT, default=current_tenant_id, related_name="+", editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    # First, so that Django uses it for relations, the admin and dumps, which have no current tenant.
    unscoped: ClassVar[models.Manager[Self]] = models.Manager()
    objects: ClassVar[TenantManager[Self]] = TenantManager()

    project_path: ClassVar[str | None] = "project_id"
    """The lookup that leads to the row's project, or None when everyone in the tenant may read the row."""

    class Meta:
        abstract = True

    @classmethod
    def within_projects(cls, project_ids: Collection[UUID]) -> models.Q:
        return models.Q(**{f"{cls.project_path}__in": project_ids}) if cls.project_path else models.Q()


def by_age(name: str, *columns: str, **condition: Any) -> models.Index:
    """Holds the rows that share `columns` in the order of a list, so that a page costs the same at any length."""
    only = models.Q(**condition) if condition else None
    return models.Index(fields=[*columns, "created_at", "id"], name=name, condition=only)
