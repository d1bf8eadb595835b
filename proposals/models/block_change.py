from django.db import models

from core.models import JsonText, TenantModel, by_age
from promotions.models import Promotion
from proposals.models.proposal import Proposal
from registry.models import AgentVersion, BlockVersion


class BlockChange(TenantModel):
    """What a prompt or settings proposal has beyond any other. Its new content is in the proposal's payload."""

    proposal = models.OneToOneField(Proposal, models.PROTECT, related_name="block_change")
    from_version = models.ForeignKey(AgentVersion, models.PROTECT, related_name="+", db_index=False)
    from_block = models.ForeignKey(BlockVersion, models.PROTECT, related_name="+")
    # Cleared on withdrawal, so that the same change can be proposed again.
    fingerprint = models.CharField(max_length=64, null=True, unique=True)
    evidence = JsonText(null=True)
    drafter = JsonText()
    candidate = models.ForeignKey(AgentVersion, models.PROTECT, null=True, related_name="+", db_index=False)
    candidate_block = models.ForeignKey(BlockVersion, models.PROTECT, null=True, related_name="+", db_index=False)
    rollback = models.ForeignKey(Promotion, models.PROTECT, null=True, related_name="+", db_index=False)

    project_path = "proposal__project_id"

    class Meta:
        indexes = [
            models.Index(fields=["candidate"], name="changes_by_candidate"),
            by_age("changes_by_age", "tenant"),
        ]
