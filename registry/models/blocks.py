from django.db import models

from accounts.models import Project
from core.models import JsonText, TenantModel, by_age


class Block(TenantModel):
    """A prompt or a set of settings, with versions that agents pin."""

    class Kind(models.TextChoices):
        PROMPT = "prompt"
        SETTINGS = "settings"

    name = models.CharField(max_length=128)
    kind = models.CharField(max_length=10, choices=Kind)
    project = models.ForeignKey(Project, models.PROTECT, related_name="+")
    latest = models.ForeignKey("BlockVersion", models.PROTECT, null=True, related_name="+")
    # Proposals' versions that have not gone live. A version range passes over them.
    unreleased = JsonText(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "name"], name="one_block_per_name")]
        indexes = [by_age("blocks_by_age", "tenant")]

    def __str__(self) -> str:
        return self.name


class BlockVersion(TenantModel):
    block = models.ForeignKey(Block, models.PROTECT, related_name="versions")
    version = models.CharField(max_length=32)
    description = models.TextField(default="")
    content = JsonText()
    author = models.CharField(max_length=250)

    project_path = "block__project_id"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["block", "version"], name="one_block_version_per_number")]
        indexes = [by_age("block_versions_by_age", "block")]

    def __str__(self) -> str:
        return f"{self.block.name} {self.version}"
