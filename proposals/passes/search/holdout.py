"""The one split of every test set, and the bar that rises each time its hold-out is used."""

from evaluations.scoring.inputs import MAX_CONFIDENCE, MIN_CONFIDENCE

HOLD_OUT_SHARE = 0.5
# How a comparison's `sample` names this split.
SPLIT_SEED = "input-hash"
# With fewer, not even a candidate that fixes every case could be proved.
FEWEST_PER_PART = 5


def confidence_for(use: int) -> float:
    """For the nth proof on a hold-out. The error rates, 2/3 + 1/6 + 1/18 + ... of the usual one, add up to it."""
    share = 2 / 3 if use == 1 else 1 / (3 * use * (use - 1))
    return min(1 - (1 - MIN_CONFIDENCE) * share, MAX_CONFIDENCE)
