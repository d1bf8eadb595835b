from proposals.models import actions, counts, passes
from proposals.models.block_change import BlockChange
from proposals.models.proposal import Comment, Proposal

__all__ = ["BlockChange", "Comment", "Proposal", "actions", "counts", "passes"]
