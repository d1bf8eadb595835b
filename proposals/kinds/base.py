"""What differs between kinds of change. Each kind registers itself when its app is ready."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from core.actors import Actor
from proposals.models import Proposal


@dataclass(frozen=True)
class Change:
    """One part of what a reviewer compares. A side is None where the part does not exist."""

    label: str
    form: Literal["text", "settings", "file", "json"]
    before: Any
    after: Any


class Kind(ABC):
    """The pipeline calls the methods that write while it holds the tenant's lock."""

    family: ClassVar[str]
    review_template: ClassVar[str] = ""
    """Included in the review page with `review_context`, for evidence that only this kind has."""

    @abstractmethod
    def changes(self, proposal: Proposal) -> list[Change]: ...

    @abstractmethod
    def basis(self, proposal: Proposal) -> dict[str, Any]:
        """What the change stands on right now, as plain JSON. It applies only while this is as it was when asked."""

    @abstractmethod
    def apply(self, actor: Actor, proposal: Proposal) -> bool:
        """Makes the change take effect. False when a job will do so, and call `outcomes.mark_applied`."""

    @abstractmethod
    def why_not_undoable(self, proposal: Proposal) -> str:
        """For an applied proposal: empty when it can be rolled back."""

    @abstractmethod
    def undo(self, actor: Actor, proposal: Proposal, reason: str) -> None: ...

    def applies_on_approval(self, proposal: Proposal) -> bool:
        """False when applying is a later step, which calls `outcomes.apply`."""
        return True

    def result(self, proposal: Proposal) -> dict[str, str] | None:
        """`kind` and `resource_id` of what applying it made."""
        return None

    def follow(self, actor: Actor, proposal: Proposal) -> None:  # noqa: B027
        """Called after the proposal was asked, decided or closed, to bring the kind's own rows along."""

    def for_the_record(self, proposal: Proposal, note: str) -> str:
        """A note as the audit trail, which nothing can be erased from, may keep it."""
        return note

    def review_context(self, actor: Actor, proposal: Proposal) -> dict[str, Any]:
        return {}


_KINDS: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    _KINDS[kind.family] = kind


def kind_of(proposal: Proposal) -> Kind:
    return _KINDS[proposal.family]
