import django_filters

from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.api.filters import one_of, text
from core.shapes import Done, Page
from proposals.api.pass_shapes import ImprovementPass, ImprovementSchedule, present_pass, present_schedule
from proposals.models import passes as models
from proposals.passes import lifecycle, schedules
from proposals.passes.planning import Planned, plan_pass
from proposals.passes.reading import readable_passes
from proposals.passes.specs import PassSpec, ScheduleSpec
from registry.models import Agent


class PassFilter(django_filters.FilterSet):  # type: ignore[misc]
    agentId = text("from_version__agent__name")
    status = one_of("status", models.ImprovementPass.Status.values)


class ImprovementPassViewSet(ApiViewSet):
    def _one(self, pass_id: object) -> models.ImprovementPass:
        return readable_passes(self.actor).find(self.actor, pk=pass_id)

    def _plan(self, body: PassSpec) -> Planned:
        return plan_pass(self.actor, body)

    @endpoint("POST", "/v1/proposals/improve", "proposals.improve", Role.MEMBER, status=202, prepare=_plan)
    def improve(self, body: PassSpec) -> ImprovementPass:
        """Searches half of the test set for a better change, and proposes it if it passes on the other half."""
        return present_pass(self._one(lifecycle.start_pass(self.actor, self.prepared).pk))

    @endpoint("GET", "/v1/improvement-passes", "improvementPasses.list", filters=PassFilter)
    def index(self) -> Page[ImprovementPass]:
        return self.page(readable_passes(self.actor), present_pass)

    @endpoint("GET", "/v1/improvement-passes/{pass_id}", "improvementPasses.get")
    def retrieve(self, pass_id: str) -> ImprovementPass:
        return present_pass(self._one(pass_id))

    @endpoint("POST", "/v1/improvement-passes/{pass_id}/cancel", "improvementPasses.cancel", Role.MEMBER)
    def cancel(self, pass_id: str) -> ImprovementPass:
        """Stops the pass and the comparison that it is waiting for. It writes no proposal."""
        lifecycle.cancel_pass(self.actor, self._one(pass_id))
        return present_pass(self._one(pass_id))


class ImprovementScheduleViewSet(ApiViewSet):
    def _agent(self, name: str) -> Agent:
        return Agent.objects.find(self.actor, name=name)

    @endpoint("GET", "/v1/agents/{agent_id}/improvement-schedule", "agents.improvementSchedule.get")
    def retrieve(self, agent_id: str) -> ImprovementSchedule:
        return present_schedule(models.ImprovementSchedule.objects.find(self.actor, agent=self._agent(agent_id)))

    @endpoint("PUT", "/v1/agents/{agent_id}/improvement-schedule", "agents.improvementSchedule.set", Role.ADMIN)
    def replace(self, agent_id: str, body: ScheduleSpec) -> ImprovementSchedule:
        """Once enough new judgments have arrived, Pawl rebuilds the test set from them and starts a pass."""
        return present_schedule(schedules.set_schedule(self.actor, self._agent(agent_id), body))

    @endpoint("DELETE", "/v1/agents/{agent_id}/improvement-schedule", "agents.improvementSchedule.delete", Role.ADMIN)
    def remove(self, agent_id: str) -> Done:
        schedules.remove_schedule(self.actor, self._agent(agent_id))
        return Done()
