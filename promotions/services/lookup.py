"""The hot read. Any change of a pin brings the tenant a new epoch, and all that is kept here is kept by epoch."""

from functools import lru_cache
from threading import Condition
from typing import NamedTuple
from uuid import UUID

from cachetools import LRUCache, cached

from accounts.models import Project
from accounts.scopes import covering, read_id, read_path, scope_key, within
from core.actors import Actor
from core.bulk import read_rows
from promotions.models import LivePin
from registry.models import Agent

KEPT_PINS = 200_000


class Pinned(NamedTuple):
    version_id: UUID
    scope: bytes


@lru_cache(maxsize=4096)
def look_up(epoch: object, actor: Actor, agent: str, project: str, segments: tuple[str, ...]) -> Pinned:
    """A segment that was never seen costs no query, as there may be one for each end user."""
    agent_id, project_id, org_id = _place(epoch, actor, agent, project)
    pins = _pins(epoch, agent_id)
    keys = map(scope_key, covering(within(project_id, read_path(segments)), org_id))
    return next(pins[key] for key in keys if key in pins)


@lru_cache(maxsize=16_384)
def _place(epoch: object, actor: Actor, name: str, project: str) -> tuple[UUID, UUID, UUID | None]:
    agent = Agent.objects.related("project").find(actor, name=name)
    if project:
        found = Project.objects.find(actor, pk=read_id(project, "projectId"))
    else:
        found = Project.objects.visible_to(actor).filter(is_default=True).first() or agent.project
    return agent.pk, found.pk, found.org_id


@cached(LRUCache(KEPT_PINS, getsizeof=len), condition=Condition())
def _pins(epoch: object, agent_id: UUID) -> dict[str, Pinned]:
    rows = LivePin.objects.filter(agent=agent_id).values_list("scope_key", "version", "scope_data")
    return {key: Pinned(pk, scope.encode()) for key, pk, scope in read_rows(rows, tuple[str, UUID, str])}
