from collections.abc import Iterable
from datetime import datetime
from threading import Lock
from typing import Annotated
from uuid import UUID

import msgspec
from cachetools import LRUCache, cached
from django.http import HttpResponse

from accounts.scopes import Scope, read_scope
from core.actors import Actor
from core.api import ApiViewSet, endpoint
from core.api.answers import json_answer
from core.bulk import read_rows, with_zone
from core.shapes import JsonObject, Shape
from core.text import digest
from promotions import models
from promotions.services.lookup import look_up
from registry.models import Agent, AgentVersion
from registry.services.configuration import configuration_of

KEPT_BYTES = 64 * 2**20


class LiveQuery(Shape):
    project_id: Annotated[str, msgspec.Meta(description="The default project when left out.")] = ""
    segment: Annotated[list[str], msgspec.Meta(description="A step as key:value; repeat it, coarse to fine.")] = []


class LiveVersion(Shape):
    agent_id: str
    version: str
    via: str
    live_scope: Scope
    instructions: str
    parameters: list[JsonObject]
    settings: dict[str, JsonObject]
    prompt_block_id: str | None = None
    model_settings_block_id: str | None = None


class LivePin(Shape):
    agent_id: str
    scope: Scope
    version: str
    promotion_id: UUID
    set_at: datetime
    without_evidence: bool = False


class LivePins(Shape):
    data: list[LivePin]
    has_more: bool


def visible_pins(actor: Actor, agents: Iterable[Agent]) -> dict[UUID, list[LivePin]]:
    """By agent, newest first. As plain values, since an agent may have a pin for each of thousands of customers."""
    names = {agent.pk: agent.name for agent in agents}
    pins: dict[UUID, list[LivePin]] = {pk: [] for pk in names}
    rows = models.LivePin.objects.visible_to(actor).filter(agent__in=list(names)).order_by("-created_at")
    columns = ("agent", "scope_data", "version__version", "promotion", "created_at", "promotion__without_evidence")
    decode_scope = msgspec.json.Decoder(Scope).decode
    found = read_rows(rows.values_list(*columns), tuple[UUID, str, str, UUID, datetime, bool])
    for pk, stored_scope, version, promotion_id, set_at, without_evidence in found:
        scope = decode_scope(stored_scope)
        pins[pk].append(LivePin(names[pk], scope, version, promotion_id, with_zone(set_at), without_evidence))
    return pins


@cached(LRUCache(KEPT_BYTES, getsizeof=lambda found: len(found[0])), lock=Lock())
def _document(version_id: UUID, scope: bytes) -> tuple[bytes, str]:
    """The answer and its ETag. Versions never change, so neither does this."""
    version = AgentVersion.objects.related("agent").get(pk=version_id)
    found = configuration_of(version)
    answer = LiveVersion(
        version.agent.name,
        version.version,
        "live",
        read_scope(msgspec.json.decode(scope)),
        found.template,
        found.parameters,
        found.settings,
        found.prompt_block,
        found.model_settings_block,
    )
    # Weak, because the request's id in the body differs each time.
    return msgspec.json.encode(answer), f'W/"{digest(answer)[:32]}"'


class LiveViewSet(ApiViewSet):
    @endpoint("GET", "/v1/agents/{agent_id}/live", "agents.live.resolve", status=(200, 304), answer=LiveVersion)
    def resolve(self, agent_id: str, query: LiveQuery) -> HttpResponse:
        """What a run should use: the most specific pin over a segment path, its project, its org and the tenant.

        Send the last `ETag` as `If-None-Match` to get a 304 while nothing has changed.
        """
        epoch = self.request.live_epoch  # type: ignore[attr-defined]
        pin = look_up(epoch, self.actor, agent_id, query.project_id, tuple(query.segment))
        body, etag = _document(pin.version_id, pin.scope)
        return self.not_modified(etag) or json_answer(body, headers={"ETag": etag, "Cache-Control": "no-cache"})

    @endpoint("GET", "/v1/agents/{agent_id}/live-versions", "agents.live.list")
    def pins(self, agent_id: str) -> LivePins:
        """Every scope that has a pin of its own."""
        agent = Agent.objects.find(self.actor, name=agent_id)
        return LivePins(visible_pins(self.actor, [agent])[agent.pk], has_more=False)
