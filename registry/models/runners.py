from django.db import models
from django.utils import timezone

from core.models import EncryptedField, JsonText, TenantModel
from registry.models.agents import Agent


class Provider(TenantModel):
    """A model API that the tenant has an account with."""

    name = models.CharField(max_length=128)
    kind = models.CharField(max_length=20)
    base_url = models.TextField(default="", help_text="Empty for the provider's own address.")
    api_key = EncryptedField(default="")
    prices = JsonText(default=dict)
    concurrency = models.PositiveIntegerField()
    saved_at = models.DateTimeField(default=timezone.now)

    project_path = None

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "name"], name="one_provider_per_name")]

    def __str__(self) -> str:
        return self.name


class Runner(TenantModel):
    """How Pawl gets an answer out of an agent."""

    agent = models.OneToOneField(Agent, models.PROTECT, related_name="runner")
    kind = models.CharField(max_length=10)
    url = models.TextField(default="")
    secret = EncryptedField(default="")
    provider = models.ForeignKey(Provider, models.PROTECT, null=True, related_name="+")
    model = models.CharField(max_length=200, default="")
    concurrency = models.PositiveIntegerField()
    # Replays from before this are not reused: the agent behind the runner may have been redeployed.
    saved_at = models.DateTimeField(default=timezone.now)

    project_path = "agent__project_id"

    def __str__(self) -> str:
        return f"{self.kind} runner of {self.agent.name}"
