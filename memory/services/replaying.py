"""Asks the namespace's agents each query with both sets of memories."""

from accounts.scopes import ProjectScope
from core.errors import BadInput, ProviderUnavailable
from core.shapes import JsonObject, plain
from evaluations.scoring.inputs import Answer
from evaluations.services.asking import Question, ask_agent
from memory.evidence import Replay, Reply, Result, failed_checks, outcome_of
from memory.models import Namespace
from memory.services.comparison import Compared
from memory.services.search import Recalled
from promotions.services.live import serving
from registry.models import AgentVersion


def replay(namespace: Namespace, comparisons: list[Compared], run_id: str) -> list[Result]:
    results = [compared.result() for compared in comparisons]
    if not results:
        return []
    agents = list(namespace.agents.filter(runner__isnull=False).order_by("name"))
    # Where the agent would be sent the same either way, only a scenario's checks are worth a call.
    wanted = [
        (compared, result)
        for compared, result in zip(comparisons, results, strict=True)
        if compared.probe.spec.checks or result.baseline.memory_ids != result.candidate.memory_ids
    ]
    for agent in agents if wanted else ():
        _replay_agent(serving(agent, ProjectScope(namespace.project_id)), wanted, run_id)
    for compared, result in wanted:
        if compared.probe.spec.checks and not agents:
            result.unknown = f"The scenario {result.name!r} checks an answer, but no agent here has a runner"
        result.outcome = outcome_of(result)
    return results


def _replay_agent(version: AgentVersion, wanted: list[tuple[Compared, Result]], run_id: str) -> None:
    questions: list[Question] = []
    places = []
    for compared, result in wanted:
        before, after = _as_sent(compared.before), _as_sent(compared.after)
        first = len(questions)
        for memories in [before] if before == after else [before, after]:
            questions.append(Question(result.query, memories, str(result.scenario_id or "recent-query")))
        places.append((first, len(questions) - 1))
    try:
        answers = ask_agent(version, questions, hold_for=run_id)
    except (ProviderUnavailable, BadInput) as error:
        answers = [Answer(failure="outage", error=error.message)] * len(questions)
    for (compared, result), place in zip(wanted, places, strict=True):
        pair = [answers[position] for position in place]
        old, new = (_reply(compared, answer) for answer in pair)
        changes = old.output != new.output, old.tool_calls != new.tool_calls
        result.replays.append(Replay(version.agent.name, old, new, *changes))
        # An agent that fails on one real query is shown doing so; it must not block the namespace for good.
        if any(answer.failure == "outage" or (answer.failure and result.scenario_id) for answer in pair):
            result.unknown = f"The agent {version.agent.name} gave no answer; its replay has the cause"


def _as_sent(memories: list[Recalled]) -> list[JsonObject]:
    return [{name: value for name, value in plain(memory).items() if name != "score"} for memory in memories]


def _reply(compared: Compared, answer: Answer) -> Reply:
    if answer.failure:
        return Reply(None, [], [], answer.error or "The call failed.")
    return Reply(
        answer.output, answer.tool_calls, failed_checks(compared.probe.spec.checks, answer.output, answer.tool_calls)
    )
