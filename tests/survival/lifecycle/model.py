"""What the three kinds share in the model: who may do what, and the record of one change.

The model notes what each accepted request claimed. It never asks Pawl whether a change was good or approved.
"""

from dataclasses import dataclass, field
from datetime import timedelta
from types import SimpleNamespace
from uuid import uuid4

from django.utils import timezone

RANKS = {"viewer": 0, "member": 1, "reviewer": 2, "senior": 3, "admin": 4, "service": 4}
DEADLINE = timedelta(days=7)


class Change(SimpleNamespace):
    """Has `kind`, `id` and `author`, and whatever its kind remembers."""


@dataclass
class Review:
    barred: set
    role: str = "reviewer"
    asked_at: object = field(default_factory=timezone.now)
    is_open: bool = True

    def check_approval_by(self, who):
        assert who != "service", "a program approved"
        assert RANKS[who] >= RANKS[self.role], f"{who} approved what needs a {self.role}"
        assert who not in self.barred, "its author or requester approved"
        assert self.is_open, "a closed review was approved"
        assert timezone.now() - self.asked_at < DEADLINE + timedelta(minutes=5), "an expired review was approved"


class Kind:
    """A verb is a method `(change, who)`. When it is accepted it says, by `allow`, what may go live because of it."""

    def __init__(self, cast, reached):
        self.cast, self.reached = cast, reached
        self.allowed = []

    def send(self, who, path, body=None):
        """The answer, or None for a refusal."""
        response = getattr(self.cast, who).post(path, body, key=uuid4().hex)
        assert response.status_code < 500, response.content
        return response.json() if response.status_code < 300 else None

    def get(self, path, **query):
        return self.cast.admin.get(path, expect=200, **query)

    def allow(self, place, value, why, check=lambda: None):
        self.allowed.append((place, value, why, check))

    def check(self):
        """Each difference in what is live must be one that the last step allowed, and pass its check."""
        now = self.read_live()
        changed = {place: now.get(place) for place in {**self.live, **now} if now.get(place) != self.live.get(place)}
        for place, value in changed.items():
            grounds = [(why, check) for *allowed, why, check in self.allowed if allowed == [place, value]]
            assert grounds, f"{value} went live in {place} and nothing allowed it"
            why, check = grounds[0]
            check()
            self.reached[why] += 1
        self.moved(list(changed), now)
        self.live, self.allowed = now, []

    def after_jobs(self):
        pass

    def moved(self, places, now):
        pass
