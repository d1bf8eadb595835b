from uuid import uuid4

from django.db import models

from accounts.models import Project
from core.models import JsonText, TenantModel
from registry.models import Agent, Provider


class Namespace(TenantModel):
    """Memories that are searched together."""

    name = models.CharField(max_length=200)
    project = models.ForeignKey(Project, models.PROTECT, related_name="+")
    protected = models.BooleanField(default=False)
    agents = models.ManyToManyField(Agent, related_name="+")
    auto_advance = models.BooleanField(default=False)
    auto_approve = JsonText(default=list)
    screener = models.ForeignKey(Provider, models.PROTECT, null=True, related_name="+")
    screener_model = models.CharField(max_length=200, default="")
    revision = models.PositiveIntegerField(default=0)
    # Rises when the settings or the scenarios change, which makes earlier evaluations stale.
    policy_version = models.PositiveIntegerField(default=1)
    # Replaced by an erasure. Each process then takes what was erased out of its index.
    index_epoch = models.UUIDField(default=uuid4)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_namespace_per_name")]

    def __str__(self) -> str:
        return self.name


class Scenario(TenantModel):
    """A query, with what its results and the agent's answer must be like."""

    namespace = models.ForeignKey(Namespace, models.PROTECT, related_name="scenarios")
    spec = JsonText()

    project_path = "namespace__project_id"

    def __str__(self) -> str:
        return str(self.spec["name"])


class SourceKey(TenantModel):
    identity = models.CharField(max_length=200)
    key_id = models.CharField(max_length=200)
    public_key = models.TextField()
    revoked_at = models.DateTimeField(null=True)

    project_path = None

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "identity", "key_id"], name="one_source_key_per_id")]

    def __str__(self) -> str:
        return f"{self.identity} / {self.key_id}"
