"""The settings search: a race in which poor candidates drop out after a few cases.

In the heats each new candidate runs until it falls clearly behind the leader, on at most a third of the cases.
In the finals the best six run half of the cases, and the best three all of them.
"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct

from evaluations.scoring.inputs import Rule
from proposals.passes.search.space import TunableBlock
from proposals.passes.search.steps import Enter, Entrant, Finish, Measure, Step

FEWEST_CASES = 16


class Gap(NamedTuple):
    mean: float
    standard_error: float


class Race(Struct, kw_only=True):
    blocks: list[TunableBlock]
    cases: int
    max_candidates: int
    rule: Rule = "better"
    seed: int = 0

    def next_step(self, entrants: Sequence[Entrant]) -> Step:
        heats = [self._share(8), self._share(3)]
        newest = len(entrants) - 1
        for size in heats:
            if len(entrants[newest].scores) < size and not self._drops_out(entrants, newest, heats[-1]):
                return _measure(entrants, newest, size)
        if newest < self.max_candidates and (entry := self._suggest(entrants)):
            return entry
        earlier = heats[-1]
        for size, places in ((self._share(2), 6), (self.cases, 3)):
            for finalist in ranking(entrants, self.rule, earlier)[:places]:
                if len(entrants[finalist].scores) < size:
                    return _measure(entrants, finalist, size)
            earlier = size
        return Finish()

    def _share(self, divisor: int) -> int:
        return min(self.cases, max(self.cases // divisor, FEWEST_CASES * (1 if divisor > 4 else 2)))

    def _drops_out(self, entrants: Sequence[Entrant], number: int, heat: int) -> bool:
        entrant, reference = entrants[number], entrants[0]
        if entrant.out or not entrant.scores or not number:
            return entrant.out
        if self.rule == "cheaper":
            return merit(entrant, reference, self.rule) <= 0
        leader = next(iter(ranking(entrants, self.rule, heat)), 0)
        gap = _gap(entrant.scores, entrants[leader].scores)
        return gap.mean + gap.standard_error < 0

    def _suggest(self, entrants: Sequence[Entrant]) -> Enter | None:
        from proposals.passes.search.suggesting import suggest

        # Measured against the leader, which answers more like the others than the current version does.
        leaders = ranking(entrants, self.rule, self._share(3)) if self.rule == "better" else []
        yardstick = entrants[leaders[0] if leaders else 0]
        merits = [(entrant, merit(entrant, yardstick, self.rule)) for entrant in entrants[1:]]
        # A proposal changes one block, so the blocks take turns.
        turn = len(merits) % len(self.blocks)
        blocks = self.blocks[turn:] + self.blocks[:turn]
        entries = (suggest(block, merits, self.seed * 1000 + len(entrants)) for block in blocks)
        return next(filter(None, entries), None)


def merit(entrant: Entrant, reference: Entrant, rule: Rule, cases: int | None = None) -> float:
    """Above zero when the entrant looks worth proving: its gain, or under `cheaper` the share of cost it saves."""
    if entrant.out or not entrant.scores:
        return -1.0
    gap = _gap(entrant.scores, reference.scores, cases)
    if rule == "better" or gap.mean + gap.standard_error < -1e-9:
        return gap.mean
    usual = fmean(reference.costs.values()) if reference.costs else 0.0
    return -_gap(entrant.costs, reference.costs, cases).mean / usual if usual else 0.0


def ranking(entrants: Sequence[Entrant], rule: Rule, cases: int) -> list[int]:
    """The candidates that beat the current version on the first `cases` cases, the best first."""
    merits = {
        number: merit(entrant, entrants[0], rule, cases)
        for number, entrant in enumerate(entrants)
        if number and len(entrant.scores) >= cases
    }
    return sorted((number for number in merits if merits[number] > 1e-9), key=lambda number: -merits[number])


def best(entrants: Sequence[Entrant], rule: Rule) -> int | None:
    """The best of the candidates that ran furthest, if it beats the current version."""
    running = {number: entrant for number, entrant in enumerate(entrants) if number and not entrant.out}
    furthest = max((len(entrant.scores) for entrant in running.values()), default=0)
    merits = {n: merit(entrant, entrants[0], rule) for n, entrant in running.items() if len(entrant.scores) == furthest}
    return max((number for number in merits if merits[number] > 1e-9), key=merits.__getitem__, default=None)


def _gap(ours: dict[int, float], theirs: dict[int, float], cases: int | None = None) -> Gap:
    shared = [case for case in ours if case in theirs and (cases is None or case < cases)]
    if not shared:
        return Gap(0.0, 0.0)
    differences = [ours[case] - theirs[case] for case in shared]
    mean = fmean(differences)
    variance = fmean([(difference - mean) ** 2 for difference in differences])
    return Gap(mean, math.sqrt(variance / len(differences)))


def _measure(entrants: Sequence[Entrant], number: int, size: int) -> Measure:
    """The current version goes first, so that every candidate has something to be compared with."""
    return Measure(number if len(entrants[0].scores) >= size else 0, list(range(size)))
