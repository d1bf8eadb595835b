"""Asking the tenant's model for a new template."""

from collections.abc import Iterator

from msgspec import UNSET

from core.errors import ProviderUnavailable
from core.shapes import plain
from evaluations.models import Case, Judgment
from evaluations.runners.chat import Chat
from evaluations.scoring.inputs import Answer
from evaluations.scoring.values import as_text, value_at
from evaluations.services.asking import ask_model
from evaluations.trials import Trials
from proposals.models.passes import ImprovementPass, PassEntrant
from proposals.passes.judgments import judgments_on
from proposals.passes.search import drafting
from proposals.passes.search.steps import Draft
from proposals.passes.state import PassState
from proposals.screening.disguises import hides_text
from proposals.screening.secrets import find_secrets
from registry.models import Provider
from registry.services.configuration import configuration_of

MOST_JUDGMENTS_PER_CASE = 5
# Room for a reasoning model to think before it writes.
THINKING_TOKENS = 3000


def draft(state: PassState, step: Draft) -> None:
    if state.budget.for_search <= 0:
        with state.saving():
            state.row.budget_ended_search = True
        return None
    model, parent, original = state.options.model, state.rows[step.parent], state.rows[0]
    assert model is not None
    judged = [judgments_on(state, [place])[:MOST_JUDGMENTS_PER_CASE] for place in step.cases]
    longest = drafting.longest(original.content)
    earlier_problems = [problem for row in state.rows for problem in row.refused]
    request = drafting.request(parent.content, _examples(state, step, judged), longest, earlier_problems)
    chat = Chat(model.model, drafting.INSTRUCTIONS, request, max_output_tokens=THINKING_TOKENS + longest // 3)
    try:
        answer = ask_model(Provider.objects.get(name=model.provider_id), chat)
    except (ProviderUnavailable, Provider.DoesNotExist) as error:
        if state.best is None:
            return state.end(ImprovementPass.Status.FAILED, f"The drafting model cannot be used. {error}")
        # An earlier draft is worth proving all the same.
        answer = Answer(failure="outage", error=str(error))

    entrant = PassEntrant(
        improvement_pass=state.row,
        number=len(state.rows),
        block_id=parent.block_id,
        content="" if answer.failure else drafting.template_in(answer.output),
        shown_judgments=[str(judgment.pk) for group in judged for judgment in group],
        hypothesis=f"{model.model} rewrote the template after reading {len(step.cases)} of the cases that it failed.",
        failed=f"The drafting model gave no draft. {answer.error}" if answer.failure else "",
    )
    if not answer.failure:
        entrant.refused = _problems(state, entrant.content)
    if find_secrets(entrant.content):
        entrant.content, entrant.refused = "", ["It holds what looks like a secret."]
    with state.saving():
        state.row.settled_calls += 1
        state.row.settled_usd += answer.cost_usd or 0
        state.row.has_unpriced_calls |= answer.cost_usd is None and not answer.failure
        entrant.save(force_insert=True)
    return None


def _problems(state: PassState, template: str) -> list[str]:
    configuration = configuration_of(state.row.from_version)
    if found := drafting.problems(template, configuration.template, (p["name"] for p in configuration.parameters)):
        return found
    if any(template == row.content.strip() for row in state.rows):
        return ["It is the same as a template that was tried already."]
    if hides_text(template):
        return ["It holds invisible characters."]
    cases = Case.objects.filter(suite_version=state.row.suite_version).values_list("data", flat=True)
    if drafting.quotes_a_case(template, configuration.template, (case["input"] for case in cases.iterator())):
        return ["It quotes a test case."]
    return []


def _examples(state: PassState, step: Draft, judged: list[list[Judgment]]) -> list[drafting.Example]:
    run, scores = state.rows[step.parent].run, state.entrants[step.parent].scores
    assert run is not None
    positions = [state.search[place][0] for place in step.cases]
    trials = Trials(run, positions)
    examples = []
    for place, position, judgments in zip(step.cases, positions, judged, strict=True):
        answer = trials.by_position[position].candidate[0]
        feedback = [f"The answer scored {scores[place]:.0%}.", *_requirements(trials, position)]
        feedback += [*map(_said, judgments), *([f"The agent failed: {answer.error}"] if answer.failure else [])]
        examples.append(drafting.Example(trials.contents[position].input, answer.output, feedback))
    return examples


def _requirements(trials: Trials, position: int) -> Iterator[str]:
    case = trials.contents[position]
    if case.expected is not UNSET:
        yield f"The right answer is: {as_text(case.expected)}"
    for check in case.checks:
        yield f"The answer must pass this check: {as_text(plain(check))}"
    for note in trials.notes[position]:
        if note.passed is False:
            yield f"The model judge said no: {note.reason}"


def _said(judgment: Judgment) -> str:
    parts = [f"A judge said {judgment.verdict} to: {as_text(value_at(judgment.run.output, judgment.pointer))[:300]}"]
    if judgment.reason:
        parts.append(f"Reason: {judgment.reason}")
    if judgment.correction is not None:
        parts.append(f"The right value: {as_text(judgment.correction)}")
    return "\n".join(parts)
