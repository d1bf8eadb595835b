"""Bisection. SciPy's root finders cost a worker half a second and 40 MB to import."""

from collections.abc import Callable


def boundary(holds: Callable[[float], bool], inside: float, outside: float, *, halvings: int) -> float:
    """A point strictly between the two, next to where a condition that holds at `inside` stops holding."""
    for _ in range(halvings):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return (inside + outside) / 2
