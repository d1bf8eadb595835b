"""The geometry of a pass's plot of score against spend. The template draws it as SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from proposals.models.passes import ImprovementPass, PassEntrant

LEFT, RIGHT, TOP, BOTTOM = 56, 860, 16, 236


@dataclass(frozen=True)
class Dot:
    x: int
    y: int
    radius: int
    entrant: PassEntrant


@dataclass(frozen=True)
class Plot:
    dots: list[Dot]
    reference_y: int
    x_ticks: list[tuple[int, str]]
    y_ticks: list[tuple[int, str]]
    x_title: str
    left: int = LEFT
    right: int = RIGHT


def plot_of(row: ImprovementPass, entrants: Sequence[PassEntrant]) -> Plot | None:
    """Each candidate stands at what the pass had spent when it was last measured, larger for more cases."""
    scores = {entrant: entrant.score for entrant in entrants if entrant.score is not None}
    if entrants[0] not in scores:
        return None
    in_dollars = row.settled_usd > 0 and not row.has_unpriced_calls
    spends = {entrant: entrant.usd_by_then if in_dollars else entrant.calls_by_then for entrant in scores}
    across = _ticks(0, max(spends.values()) or 1, smallest_step=1e-6 if in_dollars else 1)
    up = _ticks(max(0, min(scores.values()) - 0.01), min(1, max(scores.values()) + 0.01), smallest_step=0.01)

    def x(spend: float) -> int:
        return round(LEFT + (RIGHT - LEFT) * spend / across[-1])

    def y(score: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (score - up[0]) / (up[-1] - up[0]))

    most = max(entrant.cases for entrant in scores)
    return Plot(
        dots=[
            Dot(x(spends[entrant]), y(score), round(2 + 6 * math.sqrt(entrant.cases / most)), entrant)
            for entrant, score in scores.items()
            if entrant.number
        ],
        reference_y=y(scores[entrants[0]]),
        x_ticks=[(x(tick), f"${tick:g}" if in_dollars else f"{tick:,.0f}") for tick in across],
        y_ticks=[(y(tick), f"{tick:.0%}") for tick in up],
        x_title="Dollars spent" if in_dollars else "Calls made",
    )


def _ticks(low: float, high: float, smallest_step: float) -> list[float]:
    rough = max((high - low) / 6, smallest_step)
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * multiple for multiple in (1, 2, 5, 10) if unit * multiple >= rough)
    return [number * step for number in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]
