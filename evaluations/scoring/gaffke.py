"""Gaffke's test for the mean of differences in [-1, 1], on a number of cases fixed in advance.

Add one imagined case at -1, the worst there can be, and give all cases random weights (uniform on the simplex).
The p-value of "the mean is at most m" is the chance that the weighted mean is at most m. At m = 0 on scores of
0 and 1 this is the exact one-sided sign test, and on equal differences it is the Clopper-Pearson bound.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from evaluations.scoring.roots import boundary

Floats = NDArray[np.float64]

_STEP = 0.125
_NODES = np.arange(_STEP / 2, 20, _STEP)


def p_value(counts: Mapping[float, float], mean: float) -> float:
    """For the hypothesis that the true mean is at most `mean`, given how often each difference was seen."""
    scales = np.array([*counts, -1.0]) - mean
    shapes = np.array([*counts.values(), 1.0], dtype=float)
    if scales.max() <= 0:
        return 1.0
    if scales.min() >= 0:
        return 0.0
    if scales @ shapes >= 0:
        return _chance_below_zero(scales, shapes)
    return 1 - _chance_below_zero(-scales, shapes)


def _chance_below_zero(scales: Floats, shapes: Floats) -> float:
    """P(sum of scale * Gamma(shape) < 0), by inverting its Laplace transform along a line through the saddle."""
    scales = scales / -scales.min()
    # Any line gives the same integral; near the saddle the integrand barely oscillates.
    depth = boundary(lambda x: shapes @ (scales / (1 + 2**x * scales)) + 2**-x > 0, -40, 0, halvings=16)
    saddle = -(2**depth)
    tilted = scales / (1 - saddle * scales)
    width = (shapes @ tilted**2 + saddle**-2) ** -0.5
    heights = width * np.sinh(_NODES)
    integrand = np.exp(-np.log(1 - 1j * np.outer(heights, tilted)) @ shapes) / (1 + 1j * heights / saddle)
    integral = width * _STEP * (integrand.real @ np.cosh(_NODES))
    return float(np.exp(-np.log1p(-saddle * scales) @ shapes) * integral / (-saddle * np.pi))
