"""What the per-case differences prove about their mean. Importing this loads numpy."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist, fmean, pstdev

from evaluations.scoring import betting, gaffke
from evaluations.scoring.inputs import DEFAULT_MARGIN, Options
from evaluations.scoring.roots import boundary

# With `stopEarly` two tests share the error rate: this part goes to the looks on the way, the rest to the end.
SEQUENTIAL_SHARE = 1 / 3


class PairedTest:
    def __init__(self, differences: Sequence[float], options: Options, *, stopped_early: bool = False) -> None:
        self.differences = differences
        self.options = options
        self.stopped_early = stopped_early
        self.counts = Counter(differences)
        self.mean = fmean(differences) if differences else 0.0
        self.sequential_error_rate = (1 - options.confidence) * (SEQUENTIAL_SHARE if options.stop_early else 0)
        self.final_error_rate = 1 - options.confidence - self.sequential_error_rate

    def shows_above(self, mean: float) -> bool:
        if not self.differences or mean >= self.mean:
            return False
        if self.options.stop_early and betting.p_value(self.differences, mean) < self.sequential_error_rate:
            return True
        return not self.stopped_early and gaffke.p_value(self.counts, mean) < self.final_error_rate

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
        return boundary(self.shows_above, low, high, halvings=22)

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
        error_rate = self.final_error_rate
        # The normal formula, for four chances in five; it is far too hopeful when the differences barely vary.
        z = NormalDist().inv_cdf(1 - error_rate) + NormalDist().inv_cdf(0.8)
        cases = max(seen + 1, math.ceil((z * pstdev(self.differences) / (self.mean - threshold)) ** 2))
        while gaffke.p_value({d: n * cases / seen for d, n in self.counts.items()}, threshold) >= error_rate:
            cases += 1 + cases // 100
        two_digits: int = 10 ** max(0, len(str(cases)) - 2)
        return math.ceil(cases / two_digits) * two_digits
