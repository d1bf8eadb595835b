"""A comparison as the console shows it: the answer, its picture and its cases."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count
from django.http import HttpRequest

from accounts.views.pages import paged
from evaluations.api.evaluation import evaluation_of
from evaluations.models import EvalRun
from evaluations.scoring.results import Paired
from evaluations.services.results import compared

CASES_PER_PAGE = 10
SEGMENTS_SHOWN = 50
OUTCOMES = {"broken": "Broken", "fixed": "Fixed", "unknown": "Unknown", "same": "Unchanged"}


@dataclass(frozen=True)
class Interval:
    """Where the gain, its bounds and zero lie along a picture, in percent of its width."""

    lower: float
    delta: float
    upper: float
    zero: float

    @classmethod
    def of(cls, paired: Paired) -> "Interval":
        least, most = min(paired.lower, 0), max(paired.upper, 0)
        span = most - least or 1
        places = (round(10 + 80 * (gain - least) / span, 1) for gain in (paired.lower, paired.delta, paired.upper, 0))
        return cls(*places)


def verdict_of(run: EvalRun) -> tuple[str, str]:
    """A headline and its tone."""
    if run.status != EvalRun.Status.COMPLETED:
        return (f"Evaluation {run.status}", "bad") if run.is_finished else ("Evaluating", "info")
    verdict = (run.summary or {}).get("verdict")
    if verdict is None:
        return "No verdict", "plain"
    if run.passed:
        return verdict["rule"].capitalize(), "good"
    return ("Worse", "bad") if verdict["paired"]["upper"] < 0 else (f"Not shown to be {verdict['rule']}", "warn")


def comparison_context(request: HttpRequest, run: EvalRun) -> dict[str, Any]:
    """For evaluations/verdict.html and evaluations/evidence.html. Needs `suite_version__suite` selected."""
    headline, tone = verdict_of(run)
    evaluation = evaluation_of(run)
    context = {"run": run, "evaluation": evaluation, "headline": headline, "tone": tone}
    if run.summary is None or evaluation.paired is None:
        return context
    segments = sorted(run.summary.get("bySegment", []), key=lambda row: (not row["worse"], row["paired"]["delta"]))
    return {
        **context,
        **_cases(request, run),
        "interval": Interval.of(evaluation.paired),
        "confidence": f"{run.comparison.confidence * 100:g}%",
        "score_after": evaluation.paired.current + evaluation.paired.delta,
        "segments": segments[:SEGMENTS_SHOWN],
        "segment_count": len(segments),
    }


def _cases(request: HttpRequest, run: EvalRun) -> dict[str, Any]:
    counts = dict(run.results.values_list("outcome").annotate(Count("pk")))
    shown = request.GET.get("cases", "")
    if shown not in OUTCOMES:
        shown = next((outcome for outcome in OUTCOMES if outcome in counts), "broken")
    page = paged(request, run.results.filter(outcome=shown).order_by("position"), CASES_PER_PAGE)
    return {
        "outcomes": [(outcome, label, counts.get(outcome, 0)) for outcome, label in OUTCOMES.items()],
        "shown_outcome": shown,
        "page": page,
        "cases": compared(run, list(page)),
    }
