from datetime import datetime
from uuid import UUID

from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.errors import Invalid
from core.shapes import JsonObject, SnakeShape
from proposals.actions.definitions import KindSpec, save_kind
from proposals.models import actions


class ActionKind(SnakeShape):
    id: UUID
    kind: str
    title: str | None
    schema: JsonObject
    executor_host: str | None
    created_at: datetime


class ActionKinds(SnakeShape):
    items: list[ActionKind]


def _present(row: actions.ActionKind) -> ActionKind:
    return ActionKind(row.pk, row.name, row.title or None, row.schema, row.executor_host or None, row.created_at)


class ActionKindViewSet(ApiViewSet):
    @endpoint("GET", "/api/action-kinds", "actionKinds.list")
    def index(self) -> ActionKinds:
        return ActionKinds([_present(row) for row in actions.ActionKind.objects.order_by("name")])

    @endpoint("POST", "/api/action-kinds", "actionKinds.create", Role.ADMIN, status=201)
    def create(self, body: KindSpec) -> ActionKind:
        """`secret` signs each delivery. It and `executor_url` are stored encrypted and never returned."""
        return _present(save_kind(self.actor, body))

    @endpoint("PUT", "/api/action-kinds/{kind}", "actionKinds.replace", Role.ADMIN)
    def replace(self, kind: str, body: KindSpec) -> ActionKind:
        """Without a `secret` the stored one stays. Actions raised under another schema can no longer be applied."""
        if body.kind != actions.ActionKind.objects.find(self.actor, name=kind).name:
            raise Invalid("/kind", "a kind cannot be renamed")
        return _present(save_kind(self.actor, body, replace=True))
