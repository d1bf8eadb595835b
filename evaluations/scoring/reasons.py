"""The verdict in one plain sentence."""

import math

from evaluations.scoring.evidence import Evidence, Objection
from evaluations.scoring.results import SegmentResult, Verdict


def reason(evidence: Evidence, objection: Objection | None, verdict: Verdict, segments: list[SegmentResult]) -> str:
    clauses = [_why_not(evidence, objection, verdict) if objection else _why(evidence, verdict)]
    if verdict.awaiting_judgment and objection:
        awaiting = _counted(verdict.awaiting_judgment, "item awaits", "items await")
        effect = "could" if verdict.judging_could_change else "cannot"
        clauses.append(f"{awaiting} a judgment, which {effect} change the verdict")
    if objection and (outages := sum(case.has_outage for case in evidence.cases)):
        clauses.append(f"{_cases(outages)} lost to an outage counted against it, so evaluate again")
    if verdict.cases_to_settle and not verdict.judging_could_change:
        clauses.append(f"about {verdict.cases_to_settle:,} cases would settle it")
    if not objection and (losers := [segment for segment in segments if segment.worse]):
        others = f" and {_counted(len(losers) - 1, 'other segment', 'other segments')}" if losers[1:] else ""
        clauses.append(f"but it is worse for {' / '.join(losers[0].segments)}{others}")
    return "; ".join(clauses) + "."


def as_confidence(confidence: float) -> str:
    """With two digits of the error rate: 95%, 96.7%, 99.17%."""
    digits = 1 - math.floor(math.log10(100 * (1 - confidence)))
    return f"{round(100 * confidence, digits):g}% confidence"


def _why(evidence: Evidence, verdict: Verdict) -> str:
    paired, sure = verdict.paired, as_confidence(verdict.confidence)
    if verdict.rule == "cheaper":
        return f"Cheaper ({_costs(verdict)}), and a loss of {_points(-evidence.threshold)} is ruled out at {sure}"
    return (
        f"Better than the current version by {_points(paired.delta)}, "
        f"and by at least {_points(paired.lower)} at {sure} ({_tally(evidence, verdict)})"
    )


def _why_not(evidence: Evidence, objection: Objection, verdict: Verdict) -> str:
    match objection:
        case Objection.NO_CORRECTION:
            return (
                "A model-settings change needs a correction to check and this test set has none, so add a "
                "`correction` to a judgment and rebuild the test set, or mark a case `mustPass`"
            )
        case Objection.BROKE_CORRECTION:
            broken = verdict.decisions.broken if verdict.decisions else 0
            return f"It fails {_counted(broken, 'correction', 'corrections')} that the current version passes"
        case Objection.ERRORED:
            return f"It gave no answer on {_cases(evidence.failed_cases)}, and a cheaper version must answer all"
        case Objection.COST_UNKNOWN:
            return "The cost is unknown, so have the runner report `costUsd` or give the provider its prices"
        case Objection.NOT_CHEAPER:
            return f"It does not cost less by more than the cost varies ({_costs(verdict)})"
        case Objection.BELOW_CURRENT:
            return f"Its weighted score is {_points(evidence.weighted_gain)} below the current version's"
        case Objection.NOT_ABOVE_BASELINE:
            return _against_baseline(verdict)
        case Objection.NOT_SHOWN:
            return _against_current(evidence, verdict)


def _against_baseline(verdict: Verdict) -> str:
    if verdict.baseline is None or verdict.candidate is None:
        return "No judgment that counts covers the recorded outputs, so there is no baseline to beat"
    scores = f"{verdict.candidate:.1%} against {verdict.baseline:.1%}"
    spread = f" by more than its spread of {_points(verdict.spread)}" if verdict.spread else ""
    return f"It beats the current version's replay but is not surely above the baseline{spread} ({scores})"


def _against_current(evidence: Evidence, verdict: Verdict) -> str:
    paired, tally = verdict.paired, _tally(evidence, verdict)
    if verdict.baseline is None and verdict.candidate is None:
        return "No answer has a judgment or check that counts, so there is nothing to compare"
    if evidence.read_as("best").test.shows_below(0.0):
        return f"Worse than the current version by {_points(paired.delta)} ({tally})"
    if verdict.rule == "cheaper":
        return (
            f"A loss of up to {_points(paired.lower)} is still possible, "
            f"more than the {_points(evidence.threshold)} allowed ({tally})"
        )
    if paired.unknown and paired.delta <= 0:
        return f"No gain is left once what is unknown counts against the change ({tally})"
    if paired.fixed or paired.broken:
        change = f"The {'gain' if paired.delta > 0 else 'loss'} of {_points(paired.delta)} could be chance"
        return f"{change if paired.delta else 'Its gains and losses cancel out'} ({tally})"
    if not verdict.candidate:
        return "No answer of either version passed, so check that the expected values have the form of the output"
    return f"It scores the same as the current version on all {_cases(len(evidence.cases))}"


def _tally(evidence: Evidence, verdict: Verdict) -> str:
    stop = ", where it stopped early" if verdict.stopped_early else ""
    return f"{verdict.paired.fixed:,} fixed and {verdict.paired.broken:,} broken of {_cases(len(evidence.cases))}{stop}"


def _costs(verdict: Verdict) -> str:
    return f"${verdict.cost.candidate_usd:.4g} against ${verdict.cost.current_usd:.4g}" if verdict.cost else ""


def _points(share: float) -> str:
    points = abs(share) * 100
    return f"{points:.1f} points" if points >= 0.1 else f"{points:.1g} points"


def _cases(count: int) -> str:
    return _counted(count, "case", "cases")


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
