from datetime import datetime

from accounts.api.filters import PlaceFilter
from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.api.filters import text
from core.shapes import JsonObject, Page, Shape, parse
from memory.services.receipts import SeenRevision, last_seen
from promotions.api.live import LivePin, visible_pins
from promotions.services.live import publish_agent
from registry import models
from registry.services.agents import derive_version, find_version
from registry.specs import AgentSpec, Derivation


class Agent(AgentSpec, kw_only=True):
    pins: JsonObject
    pins_digest: str
    published_at: datetime
    derived_from: JsonObject | None = None
    live: list[LivePin] | None = None
    memory_revisions: list[SeenRevision] | None = None


class PublishedAgent(Shape):
    agent_id: str
    version: str


class AgentFilter(PlaceFilter):
    name = text("name", "startswith")


def present(agent: models.Agent, version: models.AgentVersion | None = None) -> Agent:
    version = version or agent.latest
    assert version is not None
    fields = {
        **{name: [] for name in ("capabilities", "tools", "retrieval", "guardrails")},
        **version.spec,
        "id": agent.name,
        "version": version.version,
        "projectId": agent.project_id,
        "pins": version.pins,
        "pinsDigest": version.pins_digest,
        "publishedAt": version.created_at,
        "derivedFrom": version.derived_from,
    }
    return parse(fields, Agent)


class AgentViewSet(ApiViewSet):
    def _agent(self, name: str) -> models.Agent:
        return models.Agent.objects.related("latest").find(self.actor, name=name)

    def _with_rollout(self, agents: list[models.Agent]) -> list[Agent]:
        pins = visible_pins(self.actor, agents)
        answers, seen = [present(agent) for agent in agents], last_seen(self.actor, agents)
        for agent, answer in zip(agents, answers, strict=True):
            answer.live, answer.memory_revisions = pins[agent.pk], seen[agent.pk]
        return answers

    @endpoint("GET", "/v1/agents", "agents.list", filters=AgentFilter)
    def index(self) -> Page[Agent]:
        """Each agent at its highest version, with what is live where and the memory revisions it saw last."""
        page = self.page_of_rows(models.Agent.objects.related("latest").visible_to(self.actor))
        return Page(self._with_rollout(page.data), page.has_more, page.next_cursor)

    @endpoint("POST", "/v1/agents", "agents.publish", Role.MEMBER, status=201)
    def publish(self, body: AgentSpec) -> PublishedAgent:
        """The first version goes live for the tenant. Later ones need a promotion."""
        return PublishedAgent(body.id, publish_agent(self.actor, body).version)

    @endpoint("GET", "/v1/agents/{agent_id}", "agents.get")
    def retrieve(self, agent_id: str) -> Agent:
        return self._with_rollout([self._agent(agent_id)])[0]

    @endpoint("GET", "/v1/agents/{agent_id}/versions", "agents.listVersions")
    def versions(self, agent_id: str) -> Page[Agent]:
        agent = self._agent(agent_id)
        return self.page(agent.versions.all(), lambda version: present(agent, version))

    @endpoint("POST", "/v1/agents/{agent_id}/versions", "agents.deriveVersion", Role.MEMBER, status=201)
    def derive(self, agent_id: str, body: Derivation) -> Agent:
        """A new version that is another with some of its pins swapped."""
        agent = self._agent(agent_id)
        return present(agent, derive_version(self.actor, agent, body))

    @endpoint("GET", "/v1/agents/{agent_id}/versions/{version}", "agents.getVersion")
    def version(self, agent_id: str, version: str) -> Agent:
        agent = self._agent(agent_id)
        return present(agent, find_version(self.actor, agent, version))
