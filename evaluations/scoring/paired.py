"""What the per-case differences prove about their mean. Importing this loads numpy and scipy."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist, fmean, pstdev

from scipy.optimize import brentq

from evaluations.scoring import betting, gaffke
from evaluations.scoring.inputs import DEFAULT_MARGIN, Options

# With `stopEarly` two tests share the error rate: this part goes to the looks on the way, the rest to the end.
SEQUENTIAL_SHARE = 1 / 3
_TOLERANCE = 1e-7


class PairedTest:
    def __init__(self, differences: Sequence[float], options: Options, *, stopped_early: bool = False) -> None:
        self.differences = differences
        self.options = options
        self.stopped_early = stopped_early
        self.counts = Counter(differences)
        self.mean = fmean(differences) if differences else 0.0
        self.error_rate = 1 - options.confidence

    def shows_above(self, mean: float) -> bool:
        return self._slack(mean) > 0

    def shows_below(self, mean: float) -> bool:
        return self.mirrored().shows_above(-mean)

    def mirrored(self) -> "PairedTest":
        return PairedTest([-d for d in self.differences], self.options, stopped_early=self.stopped_early)

    def lower(self) -> float:
        """The bound is sought on the side of each threshold that the test itself took, so the two always agree."""
        low, high = -1.0, self.mean
        for threshold in (-self.options.margin, 0.0):
            if self.shows_above(threshold):
                low = threshold
            else:
                high = min(high, threshold)
        if not self.shows_above(low):
            return -1.0
        bound = float(brentq(self._slack, low, high, xtol=_TOLERANCE))
        return min(max(bound, low + _TOLERANCE), high)

    def upper(self) -> float:
        return -self.mirrored().lower()

    def cases_to_settle(self, threshold: float) -> int | None:
        """About how many cases like these would show on which side of the threshold the mean lies.

        When the mean is on the threshold: how many would rule out a gain of five points over it.
        """
        if not self.differences:
            return None
        if math.isclose(self.mean, threshold, abs_tol=1e-9):
            threshold += DEFAULT_MARGIN
        if self.mean < threshold:
            return self.mirrored().cases_to_settle(-threshold)
        if self.shows_above(threshold):
            return None
        seen = len(self.differences)
        error_rate = self.error_rate * (1 - SEQUENTIAL_SHARE if self.options.stop_early else 1)
        # The normal formula, for four chances in five; it is far too hopeful when the differences barely vary.
        z = NormalDist().inv_cdf(1 - error_rate) + NormalDist().inv_cdf(0.8)
        cases = max(seen + 1, math.ceil((z * pstdev(self.differences) / (self.mean - threshold)) ** 2))
        while gaffke.p_value({d: n * cases / seen for d, n in self.counts.items()}, threshold) >= error_rate:
            cases += 1 + cases // 100
        two_digits: int = 10 ** max(0, len(str(cases)) - 2)
        return math.ceil(cases / two_digits) * two_digits

    def _slack(self, mean: float) -> float:
        """Positive when the true mean is shown to be above this one."""
        if not self.differences or mean >= self.mean:
            return -self.error_rate
        if not self.options.stop_early:
            return self.error_rate - gaffke.p_value(self.counts, mean)
        slack = self.error_rate * SEQUENTIAL_SHARE - betting.p_value(self.differences, mean)
        if self.stopped_early:
            return slack
        return max(slack, self.error_rate * (1 - SEQUENTIAL_SHARE) - gaffke.p_value(self.counts, mean))
