"""How a pass's dollars are shared between its search and its proof."""

from msgspec import Struct

# Prices per case are averages, and the hold-out's cases may be longer.
HEADROOM = 1.15


class Budget(Struct, kw_only=True):
    max_usd: float
    spent_usd: float
    hold_out: int
    # The corrections among the search cases, which the proof checks as well.
    corrections: int
    # Both versions, all repetitions. None until a price has been seen.
    usd_per_proof_case: float | None

    @property
    def left(self) -> float:
        return self.max_usd - self.spent_usd

    @property
    def for_search(self) -> float:
        """What is left after reserving the proof's cost, or half of the budget if that is less."""
        half = self.max_usd / 2
        if self.usd_per_proof_case is None:
            return self.left - half
        return self.left - min(half, HEADROOM * self.usd_per_proof_case * (self.hold_out + self.corrections))

    @property
    def proof_cases(self) -> int:
        """How many hold-out cases the money that is left pays for."""
        if not self.usd_per_proof_case:
            return self.hold_out if self.left > 0 else 0
        affordable = self.left / (HEADROOM * self.usd_per_proof_case) + 1e-6 - self.corrections
        return max(0, int(min(self.hold_out, affordable)))
