"""Recording what an agent did."""

from accounts.models import Project
from core.actors import Actor, Role
from core.errors import NotFound
from core.shapes import plain
from evaluations.models import Replay, Run
from evaluations.specs import RunSpec
from registry.models import AgentVersion


def build_run(project: Project, version: AgentVersion, spec: RunSpec) -> Run:
    return Run(
        project=project,
        agent=version.agent,
        agent_version=version.version,
        segments=plain(spec.segments),
        input=spec.input,
        output=spec.output,
        cost_usd=spec.cost_usd,
    )


def record_run(actor: Actor, project: Project, version: AgentVersion, spec: RunSpec) -> Run:
    """A run is traffic, not a change, so it takes no lock and leaves no audit event."""
    actor.require(Role.MEMBER)
    run = build_run(project, version, spec)
    run.save(force_insert=True)
    return run


def find_run(actor: Actor, run_id: str) -> Run:
    """A recorded run, or a replay in the form of one. The latter is unsaved until it is first judged."""
    runs = Run.objects.related("agent")
    try:
        return runs.find(actor, pk=run_id)
    except NotFound as missing:
        try:
            replay = Replay.objects.related("version__agent", "case__suite_version__suite").find(actor, pk=run_id)
        except NotFound:
            raise missing from None
        if replay.case is None or replay.version is None or replay.answer["failure"]:
            raise
        if not actor.can_read(replay.case.suite_version.suite.project_id):
            raise
    return Run(
        id=replay.pk,
        created_at=replay.created_at,
        project_id=replay.version.agent.project_id,
        agent=replay.version.agent,
        agent_version=replay.version.version,
        segments=plain(replay.case.content.segments),
        input=replay.case.content.input,
        output=replay.answer["output"],
        cost_usd=replay.answer["cost_usd"],
        replay_of=replay.case.key,
    )
