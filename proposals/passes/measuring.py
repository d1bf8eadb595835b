"""Trying a candidate on search cases."""

from statistics import fmean

from core.errors import Invalid
from core.text import digest
from evaluations.models import EvalRun
from evaluations.options import ComparisonOptions, Plan
from evaluations.scoring.cases import score_case
from evaluations.scoring.sampling import Sample
from evaluations.services.planning import check_overrides
from evaluations.trials import scoring_options, trials_of
from proposals.models.passes import PassEntrant
from proposals.passes.search.holdout import HOLD_OUT_SHARE, SPLIT_SEED
from proposals.passes.search.steps import Enter, Measure
from proposals.passes.state import PassState
from registry.services.configuration import configuration_of


def enter(state: PassState, step: Enter) -> None:
    before = configuration_of(state.row.from_version).settings[step.block_id]
    changed = {
        key: value for key, value in step.content.items() if key not in before or digest(before[key]) != digest(value)
    }
    entrant = PassEntrant(
        improvement_pass=state.row,
        number=len(state.rows),
        block_id=step.block_id,
        content=step.content,
        changed=changed,
    )
    try:
        if overrides := state.overrides(entrant):
            check_overrides(state.row.from_version, overrides)
    except Invalid as error:
        entrant.refused = [error.message]
    with state.saving():
        entrant.save(force_insert=True)


def measure(state: PassState, step: Measure) -> None:
    """The run names every case that the entrant has had. Stored replays make the earlier ones free."""
    entrant, allowance = state.rows[step.entrant], state.budget.for_search
    price = (entrant if entrant.cases else state.rows[0]).usd_per_case
    with state.saving():
        if allowance <= 0 or price * (len(step.cases) - entrant.cases) > allowance:
            state.row.budget_ended_search = True
            return
        options = ComparisonOptions(sample=Sample("search", SPLIT_SEED, HOLD_OUT_SHARE), max_cost_usd=allowance)
        plan = Plan(overrides=state.overrides(entrant), candidate_only=True)
        entrant.run = state.compare([state.search[place] for place in step.cases], options, plan)
        entrant.save(update_fields=["run"])


def take_in(state: PassState, run: EvalRun) -> None:
    """Keeps what a finished search run found."""
    from evaluations.engine.caller import CAP_REACHED

    entrant = next(row for row in state.rows if row.run_id == run.pk)
    if run.status == EvalRun.Status.COMPLETED:
        _add_scores(state, entrant, run)
    elif run.error == CAP_REACHED:
        state.row.budget_ended_search = True
    else:
        entrant.failed = run.error
    with state.saving():
        state.settle()
        entrant.usd_by_then, entrant.calls_by_then = state.row.settled_usd, state.row.settled_calls
        entrant.save()


def _add_scores(state: PassState, entrant: PassEntrant, run: EvalRun) -> None:
    places = {case_id: place for place, (_, case_id) in enumerate(state.search)}
    options, reference = scoring_options(run), state.rows[0]
    for trial in trials_of(run):
        place, answer = places[trial.case.id], trial.candidate[0]
        key = str(place)
        # A score is never replaced: the search must find the same past at every step.
        if key in entrant.scores:
            continue
        entrant.scores[key] = score_case(trial, options).readings["worst"].candidate.score
        if answer.cost_usd is not None:
            entrant.costs[key] = answer.cost_usd
        elif not answer.failure:
            state.row.has_unpriced_calls = True
        is_correction = place < state.row.split.corrections and answer.failure != "outage"
        if is_correction and entrant.scores[key] < 1 == reference.scores.get(key):
            entrant.failed = "It fails a correction that the current version passes."
    new_cases = len(entrant.scores) - entrant.cases
    entrant.cases, entrant.score = len(entrant.scores), fmean(entrant.scores.values())
    # What was spent includes the model judge; what the answers cost includes replays that were reused.
    spent_per_case = (run.spent_usd or 0) / max(1, new_cases)
    entrant.usd_per_case = max(spent_per_case, fmean(entrant.costs.values() or [0]))
