"""One step of a pass. Each step is one transaction, so a pass goes on from any crash."""

from core.errors import PawlError
from core.jobs import Again
from evaluations.models import EvalRun
from proposals.models.passes import ImprovementPass
from proposals.passes import drafter, measuring, proving
from proposals.passes.planning import tunable_blocks
from proposals.passes.search.race import Race
from proposals.passes.search.steps import Draft, Enter, Finish, Measure, Step
from proposals.passes.state import Overtaken, PassState

Status = ImprovementPass.Status


def advance(row: ImprovementPass) -> Again | None:
    if not row.is_running:
        return None
    if row.waiting_for and not row.waiting_for.is_finished:
        # The pass holds no worker meanwhile, and the end of the run wakes it sooner than this.
        return Again(10)
    try:
        try:
            _step(PassState(row))
        except PawlError as error:
            row.refresh_from_db()
            if row.is_running:
                PassState(row).end(Status.FAILED, error.message)
    except Overtaken:
        pass
    return Again()


def _step(state: PassState) -> None:
    row, run = state.row, state.row.waiting_for
    if row.proposal_id:
        state.end(Status.COMPLETED, row.reason)
    elif run and run.status == EvalRun.Status.CANCELLED:
        state.end(Status.CANCELLED, f"One of its comparisons was cancelled. {run.reason}")
    elif run and run.pk == row.proof_id:
        proving.conclude(state, run)
    elif run:
        measuring.take_in(state, run)
    elif (reference := state.rows[0]).failed:
        state.end(Status.FAILED, f"The current version could not be replayed. {reference.failed}")
    elif state.options.rule == "cheaper" and reference.cases and not reference.costs:
        advice = "Have the runner report `costUsd`, or give the provider its prices."
        state.end(Status.COMPLETED, f"A cost pass cannot tell what is cheaper. {advice}")
    else:
        match _search_step(state):
            case Enter() as step:
                measuring.enter(state, step)
            case Measure() as step:
                measuring.measure(state, step)
            case Draft() as step:
                drafter.draft(state, step)
            case Finish():
                proving.prove(state)


def _search_step(state: PassState) -> Step:
    options, seed, cases = state.options, state.row.seed, len(state.search)
    if state.row.budget_ended_search:
        return Finish()
    if options.is_prompt:
        from proposals.passes.search import prompts

        return prompts.next_step(state.entrants, cases, options.max_candidates, seed)
    blocks = tunable_blocks(state.row.from_version)
    race = Race(blocks=blocks, cases=cases, max_candidates=options.max_candidates, rule=options.rule, seed=seed)
    return race.next_step(state.entrants)
