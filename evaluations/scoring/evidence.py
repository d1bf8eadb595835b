"""The rules of the verdict: everything that must hold for a change to pass."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING

from evaluations.scoring.cases import EPSILON, Outlook, ScoredCase, Side
from evaluations.scoring.inputs import Options
from evaluations.scoring.metrics import MEASURES, Spend, level, metric, spends
from evaluations.scoring.results import Decisions, Metric

if TYPE_CHECKING:
    from evaluations.scoring.paired import PairedTest


class Objection(Enum):
    NO_CORRECTION = auto()
    BROKE_CORRECTION = auto()
    NOT_SHOWN = auto()
    NOT_ABOVE_BASELINE = auto()
    BELOW_CURRENT = auto()
    ERRORED = auto()
    COST_UNKNOWN = auto()
    NOT_CHEAPER = auto()


class Evidence:
    """Scored cases, with the unknowns read one way. `beyond` are the corrections replayed after an early stop."""

    def __init__(
        self,
        cases: Sequence[ScoredCase],
        options: Options,
        *,
        stopped_early: bool = False,
        beyond: Sequence[ScoredCase] = (),
        outlook: Outlook = "worst",
    ) -> None:
        self.cases = cases
        self.options = options
        self.stopped_early = stopped_early
        self.beyond = beyond
        self.outlook = outlook
        self.readings = [case.readings[outlook] for case in cases]

    def read_as(self, outlook: Outlook) -> "Evidence":
        return Evidence(self.cases, self.options, stopped_early=self.stopped_early, beyond=self.beyond, outlook=outlook)

    def objection(self) -> Objection | None:
        """The first rule that the change fails."""
        if self.decisions and not self.decisions.checked:
            return Objection.NO_CORRECTION
        if self.decisions and self.decisions.broken:
            return Objection.BROKE_CORRECTION
        return self.objection_to_cheaper() if self.options.rule == "cheaper" else self.objection_to_better()

    def objection_to_better(self) -> Objection | None:
        if not self.test.shows_above(0.0):
            return Objection.NOT_SHOWN
        if not self._beats_baseline():
            return Objection.NOT_ABOVE_BASELINE
        # The paired test counts every case once; a loss on the heavily weighted ones shows only here.
        if self.weighted_gain < -EPSILON:
            return Objection.BELOW_CURRENT
        return None

    def objection_to_cheaper(self) -> Objection | None:
        if self.failed_cases:
            return Objection.ERRORED
        if not self.spends:
            return Objection.COST_UNKNOWN
        current, candidate = self.spends
        if current.usd - candidate.usd <= max(current.spread, candidate.spread):
            return Objection.NOT_CHEAPER
        noise = level([case.current for case in self.cases], MEASURES[self.options.objective]).spread or 0.0
        if self.weighted_gain < -noise - EPSILON:
            return Objection.BELOW_CURRENT
        return None if self.test.shows_above(self.threshold) else Objection.NOT_SHOWN

    @property
    def threshold(self) -> float:
        """What the mean difference must be shown to exceed."""
        return -self.options.margin if self.options.rule == "cheaper" else 0.0

    @cached_property
    def test(self) -> "PairedTest":
        # Here, so that a process that never reaches a verdict never loads numpy.
        from evaluations.scoring.paired import PairedTest

        differences = [reading.difference for reading in self.readings]
        return PairedTest(differences, self.options, stopped_early=self.stopped_early)

    @cached_property
    def metric(self) -> Metric:
        return metric(self.cases, MEASURES[self.options.objective], self.options)

    @cached_property
    def spends(self) -> tuple[Spend, Spend] | None:
        return spends(self.cases)

    @cached_property
    def decisions(self) -> Decisions | None:
        counts = Counter(case.readings[self.outlook].decision for case in (*self.cases, *self.beyond) if case.binding)
        if not counts and not self.options.needs_decisions:
            return None
        return Decisions(counts.total(), counts["kept"], counts["broken"], counts["stillFailing"])

    @cached_property
    def failed_cases(self) -> int:
        return sum(any(answer.failure for answer in case.trial.candidate) for case in (*self.cases, *self.beyond))

    @cached_property
    def weighted_gain(self) -> float:
        return _share(r.candidate for r in self.readings) - _share(r.current for r in self.readings)

    def _beats_baseline(self) -> bool:
        """Above the recorded outputs by more than the spread, whatever the unknowns turn out to be."""
        noise = (self.metric.spread or 0.0) + EPSILON
        if self.outlook == "worst" and (self.metric.delta or 0.0) <= noise:
            return False
        baseline = (
            Side(0.0, case.recorded.yes, case.recorded.total, False) if case.recorded else reading.current
            for case, reading in zip(self.cases, self.readings, strict=True)
        )
        return _share(reading.candidate for reading in self.readings) - _share(baseline) > noise


def _share(sides: Iterable[Side]) -> float:
    yes = total = 0.0
    for side in sides:
        yes += side.yes
        total += side.total
    return yes / total if total else 0.0
