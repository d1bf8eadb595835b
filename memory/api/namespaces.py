from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.shapes import Done, Empty, Page, Shape, parse
from memory import models
from memory.services import namespaces
from memory.specs import NamespaceSpec, ScenarioSpec, Screener, SourceKeySpec


class Namespace(Shape):
    id: UUID
    name: str
    project_id: UUID
    protected: bool
    agent_ids: list[str]
    auto_advance: bool
    auto_approve: list[str]
    screener: Screener | None
    revision: int
    created_at: datetime


class NamespaceRevision(Shape):
    namespace_id: UUID
    revision: int


class Scenario(ScenarioSpec, kw_only=True):
    id: UUID


class SourceKey(SourceKeySpec):
    id: UUID
    created_at: datetime
    revoked_at: datetime | None


def present(row: models.Namespace) -> Namespace:
    return Namespace(
        row.pk,
        row.name,
        row.project_id,
        row.protected,
        sorted(agent.name for agent in row.agents.all()),
        row.auto_advance,
        row.auto_approve,
        Screener(row.screener.name, row.screener_model) if row.screener else None,
        row.revision,
        row.created_at,
    )


def _scenario(row: models.Scenario) -> Scenario:
    return parse({**row.spec, "id": row.pk}, Scenario)


def _key(row: models.SourceKey) -> SourceKey:
    return SourceKey(row.identity, row.key_id, row.public_key, row.pk, row.created_at, row.revoked_at)


class NamespaceViewSet(ApiViewSet):
    def _find(self, namespace_id: str) -> models.Namespace:
        return models.Namespace.objects.find(self.actor, pk=namespace_id)

    @endpoint("GET", "/v1/namespaces", "namespaces.list")
    def index(self) -> Page[Namespace]:
        rows: QuerySet[models.Namespace] = models.Namespace.objects.related("screener").visible_to(self.actor)
        return self.page(rows.prefetch_related("agents"), present)

    @endpoint("POST", "/v1/namespaces", "namespaces.create", Role.ADMIN, status=201)
    def add(self, body: NamespaceSpec) -> Namespace:
        return present(namespaces.save_namespace(self.actor, body))

    @endpoint("GET", "/v1/namespaces/{namespace_id}", "namespaces.get")
    def retrieve(self, namespace_id: str) -> Namespace:
        return present(self._find(namespace_id))

    @endpoint("PUT", "/v1/namespaces/{namespace_id}", "namespaces.replace", Role.ADMIN)
    def replace(self, namespace_id: str, body: NamespaceSpec) -> Namespace:
        """Replaces the settings, which makes earlier evaluations stale."""
        return present(namespaces.save_namespace(self.actor, body, namespace_id))

    @endpoint("GET", "/v1/namespaces/{namespace_id}/revision", "namespaces.revision")
    def revision(self, namespace_id: str) -> NamespaceRevision:
        namespace = self._find(namespace_id)
        return NamespaceRevision(namespace.pk, namespace.revision)

    @endpoint("GET", "/v1/namespaces/{namespace_id}/scenarios", "namespaces.scenarios.list")
    def scenarios(self, namespace_id: str) -> Page[Scenario]:
        return self.page(self._find(namespace_id).scenarios.all(), _scenario)

    @endpoint("POST", "/v1/namespaces/{namespace_id}/scenarios", "namespaces.scenarios.add", Role.REVIEWER, status=201)
    def add_scenario(self, namespace_id: str, body: ScenarioSpec) -> Scenario:
        """`expect` judges what a search returns, and `checks` the answer of each agent that has a runner."""
        return _scenario(namespaces.add_scenario(self.actor, self._find(namespace_id), body))

    @endpoint(
        "DELETE", "/v1/namespaces/{namespace_id}/scenarios/{scenario_id}", "namespaces.scenarios.remove", Role.ADMIN
    )
    def remove_scenario(self, namespace_id: str, scenario_id: str) -> Done:
        namespaces.remove_scenario(self.actor, self._find(namespace_id), scenario_id)
        return Done()


class SourceKeyViewSet(ApiViewSet):
    @endpoint("GET", "/v1/source-keys", "sourceKeys.list")
    def index(self) -> Page[SourceKey]:
        return self.page(models.SourceKey.objects.all(), _key)

    @endpoint("POST", "/v1/source-keys", "sourceKeys.register", Role.ADMIN, status=201)
    def register(self, body: SourceKeySpec) -> SourceKey:
        """`publicKey` is an Ed25519 key's SPKI bytes in base64."""
        return _key(namespaces.register_key(self.actor, body))

    @endpoint("POST", "/v1/source-keys/{source_key_id}/revoke", "sourceKeys.revoke", Role.ADMIN)
    def revoke(self, source_key_id: str, body: Empty) -> SourceKey:
        """Nothing that the key signed can be promoted afterwards. What is live stays until it is retired."""
        return _key(namespaces.revoke_key(self.actor, source_key_id))
