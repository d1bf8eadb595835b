from django.db import models

from accounts.models import Project
from core.models import JsonText, TenantModel, by_age
from registry.models.blocks import BlockVersion


class Agent(TenantModel):
    name = models.CharField(max_length=128)
    project = models.ForeignKey(Project, models.PROTECT, related_name="+")
    latest = models.ForeignKey("AgentVersion", models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "name"], name="one_agent_per_name")]
        indexes = [by_age("agents_by_age", "tenant")]

    def __str__(self) -> str:
        return self.name


class AgentVersion(TenantModel):
    agent = models.ForeignKey(Agent, models.PROTECT, related_name="versions")
    version = models.CharField(max_length=32)
    spec = JsonText()
    pins = JsonText()
    pins_digest = models.CharField(max_length=71)
    blocks = models.ManyToManyField(BlockVersion, related_name="+")
    derived_from = JsonText(null=True)
    author = models.CharField(max_length=250)

    project_path = "agent__project_id"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["agent", "version"], name="one_agent_version_per_number")]
        indexes = [by_age("agent_versions_by_age", "agent")]

    def __str__(self) -> str:
        return f"{self.agent.name} {self.version}"
