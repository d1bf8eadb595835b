from django.db import models

from core.models import TenantModel
from memory.models.namespaces import Namespace
from registry.models import Agent


class ReadReceipt(TenantModel):
    """One search, and what it returned."""

    namespace = models.ForeignKey(Namespace, models.PROTECT, related_name="receipts", db_index=False)
    revision = models.PositiveIntegerField()
    agent = models.ForeignKey(Agent, models.PROTECT, null=True, related_name="+", db_index=False)
    reader = models.CharField(max_length=250)
    reader_name = models.CharField(max_length=250)
    query = models.TextField()
    purpose = models.TextField()
    # Ids joined by spaces, so that a search writes one row.
    memory_ids = models.TextField()

    project_path = "namespace__project_id"

    class Meta:
        indexes = [models.Index(fields=["namespace", "created_at"])]

    def __str__(self) -> str:
        return f"{self.reader_name} at revision {self.revision}"


class LastRead(TenantModel):
    """The revision of a namespace that an agent saw last."""

    agent = models.ForeignKey(Agent, models.PROTECT, related_name="+", db_index=False)
    namespace = models.ForeignKey(Namespace, models.PROTECT, related_name="+")
    revision = models.PositiveIntegerField()

    project_path = "namespace__project_id"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["agent", "namespace"], name="one_last_read_per_namespace")]

    def __str__(self) -> str:
        return f"{self.agent} at revision {self.revision}"
