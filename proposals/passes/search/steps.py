"""What a search knows and what it can ask for. It names search cases by position and never sees another."""

from typing import Any

from msgspec import Struct


class Entrant(Struct):
    """A content for one block, with its score and cost on each case tried. Entrant 0 is the current version."""

    block_id: str
    content: Any
    scores: dict[int, float] = {}
    costs: dict[int, float] = {}
    # Refused before it was tried, or it could not be replayed.
    out: bool = False


class Enter(Struct):
    block_id: str
    content: Any


class Measure(Struct):
    entrant: int
    cases: list[int]


class Draft(Struct):
    """Ask the model for a new template, showing it how `parent` did on these cases."""

    parent: int
    cases: list[int]


class Finish(Struct):
    pass


Step = Enter | Measure | Draft | Finish
