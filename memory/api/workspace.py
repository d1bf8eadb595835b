from django.conf import settings
from django.db.models import Count

from core.api import ApiViewSet, endpoint
from core.shapes import Shape
from evaluations.models import Suite
from memory.models import Evaluation, MemoryVersion, Namespace, Scenario, SourceKey
from memory.states import count_active, count_by_state
from proposals import board
from registry.models import Agent, Runner


class Overview(Shape):
    agents: int
    namespaces: int
    active_memories: int
    candidates: dict[str, int]
    evaluations: dict[str, int]
    proposals: dict[str, int]


class SetupStep(Shape):
    id: str
    done: bool
    how: str


class WorkspaceStatus(Shape):
    ready: bool
    embedding_model: str
    steps: list[SetupStep]


class WorkspaceViewSet(ApiViewSet):
    @endpoint("GET", "/v1/overview", "workspace.overview")
    def overview(self) -> Overview:
        """Counts: candidates by state, their evaluations by verdict, and proposals of every kind by board status."""
        actor = self.actor
        namespaces = Namespace.objects.visible_to(actor).only("pk")
        verdicts = dict(Evaluation.objects.visible_to(actor).values_list("verdict").annotate(n=Count("*")))
        return Overview(
            agents=Agent.objects.visible_to(actor).count(),
            namespaces=len(namespaces),
            active_memories=count_active(namespaces).total(),
            candidates=count_by_state(actor),
            evaluations={verdict: verdicts.get(verdict, 0) for verdict in ("passed", "regressed", "inconclusive")},
            proposals=board.status_counts(actor),
        )

    @endpoint("GET", "/v1/workspace/status", "workspace.status")
    def readiness(self) -> WorkspaceStatus:
        """What has been set up. `ready` means that there is an agent or a namespace to propose changes to."""
        steps = {
            "agent": (Agent, "POST /v1/agents"),
            "runner": (Runner, "PUT /v1/agents/{id}/runner"),
            "test-set": (Suite, "POST /v1/eval-suites/{id}/versions/from-cases"),
            "namespace": (Namespace, "POST /v1/namespaces"),
            "scenario": (Scenario, "POST /v1/namespaces/{id}/scenarios"),
            "source-key": (SourceKey, "POST /v1/source-keys"),
            "memory": (MemoryVersion, "POST /v1/candidates, then screen, evaluate, review and promote"),
        }
        done = {name: model.objects.visible_to(self.actor).exists() for name, (model, _) in steps.items()}
        listed = [SetupStep(name, done[name], how) for name, (_, how) in steps.items()]
        return WorkspaceStatus(done["agent"] or done["namespace"], settings.PAWL_EMBEDDING_MODEL, listed)
