"""The hot read. Any change of a pin brings the tenant a new epoch, and all that is kept here is kept by epoch."""

from functools import lru_cache
from threading import Condition
from typing import NamedTuple
from uuid import UUID

from cachetools import LRUCache, cached

from accounts.models import Project
from accounts.scopes import Segment, covering, read_id, read_path, scope_key, within
from core.actors import Actor
from core.bulk import read_rows
from promotions.models import LivePin
from registry.models import Agent

KEPT_PINS = 200_000


class Pinned(NamedTuple):
    version_id: UUID
    version: str
    scope: bytes


@lru_cache(maxsize=4096)
def look_up(epoch: object, actor: Actor, agent: str, project: str, segments: tuple[str, ...]) -> Pinned:
    return pin_for(epoch, *_place(epoch, actor, agent, project), read_path(segments))


def pin_for(epoch: object, agent: Agent, project: Project, path: list[Segment]) -> Pinned:
    """A segment that was never seen costs no query, as there may be one for each end user."""
    pins = _pins(epoch, agent.pk)
    keys = map(scope_key, covering(within(project.pk, path), project.org_id))
    return next(pins[key] for key in keys if key in pins)


@lru_cache(maxsize=4096)
def _place(epoch: object, actor: Actor, name: str, project: str) -> tuple[Agent, Project]:
    agent = Agent.objects.related("project").find(actor, name=name)
    if project:
        return agent, Project.objects.find(actor, pk=read_id(project, "projectId"))
    return agent, Project.objects.visible_to(actor).filter(is_default=True).first() or agent.project


@cached(LRUCache(KEPT_PINS, getsizeof=len), condition=Condition())
def _pins(epoch: object, agent_id: UUID) -> dict[str, Pinned]:
    rows = LivePin.objects.filter(agent=agent_id).values_list("scope_key", "version", "version__version", "scope_data")
    found = read_rows(rows, tuple[str, UUID, str, str])
    return {key: Pinned(pk, number, scope.encode()) for key, pk, number, scope in found}
