"""A betting test for the mean of differences in [-1, 1], valid however often it is looked at.

Ten gamblers each stake a fixed share of their wealth, case after case, on the mean being above m. If it is not,
their average wealth reaches 1/p with probability at most p (Ville's inequality), at any time whatever.
"""

from collections.abc import Sequence

import numpy as np

_STAKES = np.linspace(0.05, 0.95, 10)
# Wealth beyond e to this power changes no decision, and more would overflow.
_ENOUGH = 500.0


def p_value(differences: Sequence[float], mean: float) -> float:
    """For the hypothesis that the true mean is at most `mean`, given differences in a random order."""
    if mean <= -1:
        return 0.0 if max(differences) > -1 else 1.0
    returns = (np.asarray(differences) - mean) / (1 + mean)
    log_wealth = np.log1p(np.outer(_STAKES, returns)).cumsum(axis=1)
    return 1 / max(1.0, float(np.exp(log_wealth.clip(-_ENOUGH, _ENOUGH)).mean(axis=0).max()))
