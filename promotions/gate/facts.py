"""What the gate is told, and what it answers."""

from dataclasses import dataclass
from typing import Any

from core.actors import Role
from core.shapes import Shape


@dataclass(frozen=True)
class Comparison:
    status: str
    candidate: str
    current: str
    passed: bool
    reason: str
    age_hours: float
    summary: dict[str, Any]
    cases_removed: bool = False


@dataclass(frozen=True)
class Request:
    version: str
    live_version: str
    comparison: Comparison | None
    built_on: str | None = None
    """For a proposal: the version that it changes."""
    without_evidence: bool = False


class GateCheck(Shape):
    name: str
    passed: bool
    message: str
    value: float | str | None = None
    threshold: float | str | None = None


@dataclass(frozen=True)
class Ruling:
    checks: list[GateCheck]
    approver: Role | None

    @property
    def passed(self) -> bool:
        return all(check.passed for check in self.checks)
