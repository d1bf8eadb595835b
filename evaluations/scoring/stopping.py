"""Stopping a comparison early. Nothing is remembered between looks, so a run can resume after a crash."""

from collections.abc import Sequence

from evaluations.scoring.cases import ScoredCase, score_case
from evaluations.scoring.evidence import Evidence
from evaluations.scoring.inputs import Options, Trial


def next_look(cases_done: int) -> int:
    """How many cases to have replayed by the next look. Looks thin out, so their total work stays linear."""
    return cases_done + max(8, cases_done // 10)


def should_stop(trials: Sequence[Trial], options: Options) -> bool:
    """Given the cases replayed so far, in their random order."""
    return is_decided([score_case(trial, options) for trial in trials], options)


def is_decided(cases: Sequence[ScoredCase], options: Options) -> bool:
    evidence = Evidence(cases, options, stopped_early=True)
    # Corrections are left out: those not yet reached are replayed after the stop, and decide then.
    if evidence.test.shows_above(evidence.threshold):
        return (evidence.objection_to_cheaper if options.rule == "cheaper" else evidence.objection_to_better)() is None
    # A loss is clear only if no judgment or retry could undo it.
    return evidence.read_as("best").test.shows_below(0.0)
