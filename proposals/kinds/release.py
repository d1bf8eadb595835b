"""The kinds that end in an agent version going live: one block's change, or a whole published version."""

from typing import Any

from core.actors import Actor
from core.text import digest
from promotions.models import LivePin, Promotion
from promotions.services.gating import Gate
from promotions.services.live import take_effect
from promotions.services.rollback import undo_promotion
from proposals.kinds.base import Change, Kind
from proposals.models import Proposal
from registry.models import AgentVersion
from registry.services.configuration import configuration_of


def _promotion(proposal: Proposal) -> Promotion:
    assert proposal.promotion is not None
    return proposal.promotion


class VersionKind(Kind):
    family = "version"

    def changes(self, proposal: Proposal) -> list[Change]:
        promotion = _promotion(proposal)
        before, after = _parts(promotion.served_before), _parts(promotion.to_version)
        sides = {part: (before.get(part), after.get(part)) for part in {**after, **before}}
        return [
            Change(label, "text" if is_text else "settings", old, new)
            for (label, is_text), (old, new) in sides.items()
            if digest(old) != digest(new)
        ]

    def basis(self, proposal: Proposal) -> dict[str, Any]:
        promotion = _promotion(proposal)
        return {"version": str(promotion.to_version), **Gate.of(promotion.agent, promotion.scope).basis()}

    def apply(self, actor: Actor, proposal: Proposal) -> bool:
        take_effect(actor, _promotion(proposal))
        return True

    def why_not_undoable(self, proposal: Proposal) -> str:
        row = _promotion(proposal)
        pinned = LivePin.objects.filter(agent=row.agent_id, scope_key=row.scope_key, version=row.to_version_id)
        return "" if pinned.exists() else "Its version no longer serves this scope."

    def undo(self, actor: Actor, proposal: Proposal, reason: str) -> None:
        undo_promotion(actor, _promotion(proposal), reason)

    def result(self, proposal: Proposal) -> dict[str, str]:
        return {"kind": "promotion", "resource_id": str(proposal.promotion_id)}

    def follow(self, actor: Actor, proposal: Proposal) -> None:
        promotion = proposal.promotion
        if promotion is None or promotion.outcome != Promotion.Outcome.PENDING:
            return
        if proposal.closed_as and promotion.status != "expired":
            superseded = proposal.closed_as == Proposal.Closed.SUPERSEDED
            promotion.outcome = Promotion.Outcome.SUPERSEDED if superseded else Promotion.Outcome.REJECTED
            promotion.resolved_at = proposal.closed_at
        promotion.approval = proposal.approval
        promotion.save(update_fields=["approval", "outcome", "resolved_at"])


class BlockKind(VersionKind):
    family = "block"

    def changes(self, proposal: Proposal) -> list[Change]:
        before, after = proposal.block_change.from_block.content, proposal.payload["content"]
        if "template" in after:
            return [Change(proposal.payload["blockId"], "text", before["template"], after["template"])]
        return [Change(proposal.payload["blockId"], "settings", before["values"], after["values"])]

    def undo(self, actor: Actor, proposal: Proposal, reason: str) -> None:
        proposal.block_change.rollback = undo_promotion(actor, _promotion(proposal), reason)
        proposal.block_change.save(update_fields=["rollback"])

    def follow(self, actor: Actor, proposal: Proposal) -> None:
        super().follow(actor, proposal)
        if proposal.closed_as == Proposal.Closed.WITHDRAWN:
            proposal.block_change.fingerprint = None
            proposal.block_change.save(update_fields=["fingerprint"])


def _parts(version: AgentVersion | None) -> dict[tuple[str, bool], Any]:
    """Everything that the version tells its agent, by label and whether it is text."""
    assert version is not None
    configuration = configuration_of(version)
    rest = {"parameters": configuration.parameters, "modelSettings": configuration.model_settings_block}
    return {
        ("Instructions", True): configuration.template,
        **{(name, False): values for name, values in configuration.settings.items()},
        ("Other fields", False): {**rest, **configuration.extras},
    }
