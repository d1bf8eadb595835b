"""Memory as a kind of change on the pipeline."""

from typing import Any

from core.actors import Actor
from memory.models import MemoryVersion
from memory.services import history
from memory.services.dossier import dossier
from memory.services.proposing import FAMILY
from proposals.kinds.base import Change, Kind
from proposals.models import Proposal


class MemoryKind(Kind):
    family = FAMILY
    review_template = "memory/review.html"

    def changes(self, proposal: Proposal) -> list[Change]:
        new = proposal.candidate
        if new.erased_at:
            return []
        version = _replaced(proposal)
        old = version.candidate if version and not version.candidate.erased_at else None
        changes = [Change(new.stable_key or "New memory", "text", old.text if old else None, new.text)]
        if new.payload or (old and old.payload):
            changes.append(Change("Payload", "json", old.payload if old else None, new.payload))
        return changes

    def basis(self, proposal: Proposal) -> dict[str, Any]:
        candidate = proposal.candidate
        lineage = candidate.namespace.lineages.filter(stable_key=candidate.stable_key).first()
        return {"policy": candidate.namespace.policy_version, "lineage": lineage.changed_in if lineage else None}

    def applies_on_approval(self, proposal: Proposal) -> bool:
        return False

    def apply(self, actor: Actor, proposal: Proposal) -> bool:
        history.go_live(actor, proposal.candidate, proposal.candidate.stable_key, "")
        return True

    def result(self, proposal: Proposal) -> dict[str, str] | None:
        first = proposal.candidate.versions.order_by("version").first()
        return {"kind": "memory", "resource_id": str(first.pk)} if first else None

    def why_not_undoable(self, proposal: Proposal) -> str:
        return "" if proposal.candidate.versions.filter(until=None).exists() else "It is no longer live."

    def undo(self, actor: Actor, proposal: Proposal, reason: str) -> None:
        """Back to what it replaced, or to nothing if that cannot be."""
        live, before = proposal.candidate.versions.get(until=None), _replaced(proposal)
        if before and not history.why_not_restorable(before, live):
            history.restore(actor, before, reason)
        else:
            history.change(actor, live.lineage, history.Action.ROLLED_BACK, None, reason)

    def for_the_record(self, proposal: Proposal, note: str) -> str:
        return proposal.candidate.unquoted(note)

    def review_context(self, actor: Actor, proposal: Proposal) -> dict[str, Any]:
        return dossier(actor, proposal.pk)


def _replaced(proposal: Proposal) -> MemoryVersion | None:
    """The version that the candidate replaced when it was promoted, or would replace now."""
    candidate = proposal.candidate
    first = candidate.versions.order_by("version").first()
    same_key = MemoryVersion.objects.related("candidate", "lineage").filter(
        lineage__namespace=candidate.namespace_id, lineage__stable_key=candidate.stable_key
    )
    return same_key.filter(until=first.since if first else None).first()
