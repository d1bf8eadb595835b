from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from core.models import TenantModel, by_age
from memory.models.candidates import Candidate
from memory.models.namespaces import Namespace


class Lineage(TenantModel):
    """The versions of one memory."""

    namespace = models.ForeignKey(Namespace, models.PROTECT, related_name="lineages")
    stable_key = models.CharField(max_length=200)
    changed_in = models.PositiveIntegerField(default=0, help_text="The revision of its last change.")

    project_path = "namespace__project_id"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["namespace", "stable_key"], name="one_lineage_per_key")]
        indexes = [models.Index(fields=["stable_key"], name="lineages_by_key"), by_age("lineages_by_age", "tenant")]

    def __str__(self) -> str:
        return self.stable_key


class MemoryVersion(TenantModel):
    """A candidate's content, live from revision `since` up to but not including `until`."""

    namespace = models.ForeignKey(Namespace, models.PROTECT, related_name="versions", db_index=False)
    lineage = models.ForeignKey(Lineage, models.PROTECT, related_name="versions")
    candidate = models.ForeignKey(Candidate, models.PROTECT, related_name="versions")
    version = models.PositiveIntegerField()
    since = models.PositiveIntegerField()
    until = models.PositiveIntegerField(null=True)
    ended_as = models.CharField(max_length=20, default="")

    project_path = "namespace__project_id"

    class Meta:
        verbose_name = "memory"
        verbose_name_plural = "memories"
        constraints = [
            models.UniqueConstraint(fields=["lineage"], condition=Q(until=None), name="one_active_memory_version"),
            models.UniqueConstraint(fields=["lineage", "version"], name="one_memory_version_per_number"),
            models.UniqueConstraint(fields=["namespace", "since"], name="one_memory_version_per_revision"),
            models.CheckConstraint(condition=Q(until__gt=F("since")), name="memory_ends_after_it_begins"),
        ]
        indexes = [
            models.Index(fields=["namespace", "until"]),
            models.Index(fields=["tenant", "created_at", "id"]),
            by_age("memories_by_namespace", "namespace"),
            by_age("memories_ended", "tenant", until__isnull=False),
        ]

    def __str__(self) -> str:
        return f"{self.lineage} v{self.version}"

    @staticmethod
    def is_active() -> Q:
        return Q(until=None) & (Q(candidate__valid_until=None) | Q(candidate__valid_until__gt=timezone.now()))

    @property
    def active(self) -> bool:
        return self.until is None and not self.candidate.has_expired


class Revision(TenantModel):
    """One change to what is live in a namespace."""

    class Action(models.TextChoices):
        PROMOTED = "promoted"
        ROLLED_BACK = "rolled_back"
        RETIRED = "retired"
        EXPIRED = "expired"
        ERASED = "erased"

    namespace = models.ForeignKey(Namespace, models.PROTECT, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    action = models.CharField(max_length=20, choices=Action)
    version = models.ForeignKey(MemoryVersion, models.PROTECT, related_name="revisions")
    actor = models.CharField(max_length=250)
    actor_name = models.CharField(max_length=250)
    reason = models.TextField(default="")

    project_path = "namespace__project_id"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["namespace", "number"], name="one_revision_per_number")]

    def __str__(self) -> str:
        return f"{self.namespace} revision {self.number}"
