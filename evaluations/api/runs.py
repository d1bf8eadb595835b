from uuid import UUID

from accounts.scopes import within
from accounts.services.places import project_or_default
from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.shapes import Shape
from evaluations.scoring.items import items_of
from evaluations.services.runs import record_run
from evaluations.specs import ItemRef, RunSpec
from promotions.services.live import serving
from registry.models import Agent
from registry.services.agents import find_version


class RecordedRun(Shape):
    id: UUID
    agent_version: str
    items: list[ItemRef]


class RunViewSet(ApiViewSet):
    @endpoint("POST", "/v1/runs", "runs.record", Role.MEMBER, status=201)
    def create(self, body: RunSpec) -> RecordedRun:
        """Records what an agent did. `agentVersion` defaults to the version that serves the project and segments.

        Each of the answer's `items` can be sent as a judgment's `item`.
        """
        agent, project = (
            Agent.objects.find(self.actor, name=body.agent_id),
            project_or_default(self.actor, body.project_id),
        )
        if body.agent_version:
            version = find_version(self.actor, agent, body.agent_version)
        else:
            version = serving(agent, within(project.pk, body.segments))
        run = record_run(self.actor, project, version, body)
        return RecordedRun(run.pk, run.agent_version, [ItemRef.to(item) for item in items_of(run.output)])
