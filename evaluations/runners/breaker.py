"""Tells a service that is down from an agent that fails on some cases."""

from dataclasses import dataclass

from evaluations.runners.outcomes import CallError, NoConnection, Outage

# Calls in a row that fail after their retries.
OUTAGES_BEFORE_ANY_ANSWER = 5
LOST_CONNECTIONS = 10
FAILURES = 50


@dataclass
class Breaker:
    answered: bool = False
    streak: int = 0

    def record_answer(self) -> None:
        self.answered, self.streak = True, 0

    def trips_on(self, error: CallError) -> bool:
        """Once anything has answered, an agent's own failures are results, however many there are."""
        if not isinstance(error, Outage):
            self.streak = 0 if self.answered else self.streak + 1
            return self.streak >= FAILURES
        self.streak += 1
        if not self.answered:
            return self.streak >= OUTAGES_BEFORE_ANY_ANSWER
        return self.streak >= (LOST_CONNECTIONS if isinstance(error, NoConnection) else FAILURES)
