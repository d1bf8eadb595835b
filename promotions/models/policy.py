from django.db import models

from accounts.models import ScopedModel
from core.models import JsonText, TenantModel
from registry.models import Agent


class GatePolicy(ScopedModel):
    name = models.CharField(max_length=128)
    agent = models.ForeignKey(Agent, models.PROTECT, related_name="+")
    latest = models.ForeignKey("GatePolicyVersion", models.PROTECT, null=True, related_name="+")

    project_path = "agent__project_id"

    class Meta:
        verbose_name_plural = "gate policies"
        constraints = [
            models.UniqueConstraint(fields=["tenant", "name"], name="one_gate_policy_per_name"),
            models.UniqueConstraint(fields=["agent", "scope_key"], name="one_gate_policy_per_scope"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def in_force(self) -> "GatePolicyVersion":
        assert self.latest is not None
        return self.latest

    @property
    def reference(self) -> dict[str, str]:
        return {"id": self.name, "version": self.in_force.version}


class GatePolicyVersion(TenantModel):
    policy = models.ForeignKey(GatePolicy, models.PROTECT, related_name="versions")
    version = models.CharField(max_length=32)
    spec = JsonText()
    description = models.TextField(default="")

    project_path = "policy__agent__project_id"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["policy", "version"], name="one_policy_version_per_number")]

    def __str__(self) -> str:
        return f"{self.policy.name} {self.version}"
