"""Closing a request that can no longer be applied, without anyone having to decide it."""

from core.actors import Actor, Role
from core.errors import InvalidTransition
from core.writes import write
from proposals.models import Proposal
from proposals.services import outcomes


@write(Role.MEMBER)
def supersede(actor: Actor, proposal: Proposal) -> None:
    proposal.refresh_from_db()
    is_open = proposal.approval is not None and proposal.approval.status == "pending"
    if not (is_open and (moved := outcomes.what_moved(proposal))):
        raise InvalidTransition("Only an open request that is out of date can be closed as superseded.")
    outcomes.close(actor, proposal, Proposal.Closed.SUPERSEDED, moved)
