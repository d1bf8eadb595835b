from functools import lru_cache
from uuid import UUID

from accounts.models import Project
from accounts.services.places import project_or_default
from core.actors import Actor, Role
from core.api import ApiViewSet, endpoint
from core.shapes import Shape
from evaluations.scoring.items import items_of
from evaluations.services.runs import record_run
from evaluations.specs import ItemRef, RunSpec
from promotions.services.lookup import pin_for
from registry.models import Agent
from registry.services.agents import find_version


class RecordedRun(Shape):
    id: UUID
    agent_version: str
    items: list[ItemRef]


# Agents record a run for nearly every live lookup, so what a run names is kept as that is.
@lru_cache(maxsize=4096)
def _place(epoch: object, actor: Actor, name: str, project_id: str | None) -> tuple[Agent, Project]:
    return Agent.objects.find(actor, name=name), project_or_default(actor, project_id)


# Fewer, since a version may hold its whole prompt.
_version = lru_cache(maxsize=256)(find_version)


class RunViewSet(ApiViewSet):
    @endpoint("POST", "/v1/runs", "runs.record", Role.MEMBER, status=201)
    def create(self, body: RunSpec) -> RecordedRun:
        """Records what an agent did. `agentVersion` defaults to the version that serves the project and segments.

        Each of the answer's `items` can be sent as a judgment's `item`.
        """
        epoch = self.request.live_epoch  # type: ignore[attr-defined]
        agent, project = _place(epoch, self.actor, body.agent_id, body.project_id)
        number = body.agent_version or pin_for(epoch, agent, project, body.segments).version
        run = record_run(self.actor, project, _version(self.actor, agent, number), body)
        return RecordedRun(run.pk, run.agent_version, [ItemRef.to(item) for item in items_of(run.output)])
