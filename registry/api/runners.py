from datetime import datetime

from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.errors import Invalid
from core.shapes import JsonObject, Page, Shape
from registry import models
from registry.services.runners import save_provider, save_runner
from registry.specs import ProviderSpec, RunnerSpec


class Provider(Shape):
    id: str
    kind: str
    has_api_key: bool
    prices: JsonObject
    concurrency: int
    base_url: str = ""


class Runner(Shape):
    agent_id: str
    kind: str
    concurrency: int
    saved_at: datetime
    url: str = ""
    provider_id: str | None = None
    model: str = ""


def present_provider(row: models.Provider) -> Provider:
    return Provider(row.name, row.kind, bool(row.api_key), row.prices, row.concurrency, row.base_url)


def present_runner(row: models.Runner) -> Runner:
    provider = row.provider.name if row.provider else None
    return Runner(row.agent.name, row.kind, row.concurrency, row.saved_at, row.url, provider, row.model)


class ProviderViewSet(ApiViewSet):
    @endpoint("GET", "/v1/providers", "providers.list")
    def index(self) -> Page[Provider]:
        return self.page(models.Provider.objects.all(), present_provider)

    @endpoint("POST", "/v1/providers", "providers.create", Role.ADMIN, status=201)
    def create(self, body: ProviderSpec) -> Provider:
        """`openai` is any server that speaks that API. The key is stored encrypted and never returned."""
        return present_provider(save_provider(self.actor, body))

    @endpoint("GET", "/v1/providers/{provider_id}", "providers.get")
    def retrieve(self, provider_id: str) -> Provider:
        return present_provider(models.Provider.objects.find(self.actor, name=provider_id))

    @endpoint("PUT", "/v1/providers/{provider_id}", "providers.replace", Role.ADMIN)
    def replace(self, provider_id: str, body: ProviderSpec) -> Provider:
        """Without `apiKey` the stored key stays, unless the kind or address changes."""
        if models.Provider.objects.find(self.actor, name=provider_id).name != body.id:
            raise Invalid("/id", "a provider keeps its id")
        return present_provider(save_provider(self.actor, body, replace=True))


class RunnerViewSet(ApiViewSet):
    @endpoint("GET", "/v1/agents/{agent_id}/runner", "agents.runner.get", Role.ADMIN)
    def retrieve(self, agent_id: str) -> Runner:
        agent = models.Agent.objects.find(self.actor, name=agent_id)
        return present_runner(models.Runner.objects.related("agent", "provider").find(self.actor, agent=agent))

    @endpoint("PUT", "/v1/agents/{agent_id}/runner", "agents.runner.set", Role.ADMIN)
    def save(self, agent_id: str, body: RunnerSpec) -> Runner:
        """Says how to replay the agent. Saving it again, even unchanged, ends the reuse of earlier replays."""
        return present_runner(save_runner(self.actor, models.Agent.objects.find(self.actor, name=agent_id), body))
