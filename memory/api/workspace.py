from django.conf import settings
from django.db.models import Count, QuerySet

from core.api import ApiViewSet, endpoint
from core.shapes import Shape
from evaluations.models import Suite
from memory.models import Evaluation, MemoryVersion, Namespace, Scenario, SourceKey
from memory.states import STATES, with_state
from proposals.models import Proposal
from proposals.status import BOARD_STATUSES, ON_BOARD, as_column, board_statuses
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


def _counts(rows: QuerySet, column: str, names: tuple[str, ...]) -> dict[str, int]:  # type: ignore[type-arg]
    counted = dict(rows.order_by().values_list(column).annotate(Count("pk")))
    return {name: counted.get(name, 0) for name in names}


class WorkspaceViewSet(ApiViewSet):
    @endpoint("GET", "/v1/overview", "workspace.overview")
    def overview(self) -> Overview:
        """Counts: candidates by state, their evaluations by verdict, and proposals of every kind by board status."""
        actor = self.actor
        board = Proposal.objects.visible_to(actor).filter(ON_BOARD).annotate(status=as_column(board_statuses()))
        return Overview(
            agents=Agent.objects.visible_to(actor).count(),
            namespaces=Namespace.objects.visible_to(actor).count(),
            active_memories=MemoryVersion.objects.visible_to(actor).filter(MemoryVersion.is_active()).count(),
            candidates=_counts(with_state(actor), "state", STATES),
            evaluations=_counts(
                Evaluation.objects.visible_to(actor), "verdict", ("passed", "regressed", "inconclusive")
            ),
            proposals=_counts(board, "status", BOARD_STATUSES),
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
