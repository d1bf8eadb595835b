"""Three settings changes. The worker replays each, and the verdict decides how far it gets."""

import time

from accounts.scopes import TenantScope
from config.demo.workspace import AGENT, SUITE, Workspace
from evaluations.options import ComparisonOptions
from evaluations.services.suites import latest_version
from examples.ticket_router.settings import BLOCK_ID, Settings
from proposals.models import Proposal
from proposals.services import blocks, review
from proposals.status import block_statuses, status_of

PATIENCE_SECONDS = 120


def propose_changes(workspace: Workspace) -> None:
    """Each step looks at where a proposal stands, so a second start goes on from there and undoes nothing."""
    first = _submit(
        workspace,
        "1.0.0",
        Settings(rarity_weight=1.0),
        'Tickets match on "my" and "the". Rare words say more about the queue, so they should count for more.',
    )
    if _status(first) == "in-review":
        review.decide(workspace.teammate, first, "approve", "Approved by the demo's set-up.")
    version = blocks.candidate_of(workspace.bot, first).version
    _submit(
        workspace,
        version,
        Settings(rarity_weight=1.0, neighbours=3),
        "One odd example can misroute a ticket. A vote of three should be steadier.",
    )
    _submit(
        workspace,
        version,
        Settings(rarity_weight=1.0, features="characters", neighbours=7, sharpness=2.0),
        'Whole words miss typos, and "refunded" for "refund". Compare runs of letters, and take a weighted vote.',
    )


def _submit(workspace: Workspace, from_version: str, settings: Settings, hypothesis: str) -> Proposal:
    change = blocks.NewChange(BLOCK_ID, blocks.NewContent(values=settings.values()))
    draft = blocks.BlockDraft(AGENT, from_version, TenantScope(), "settings-block", change, hypothesis)
    proposal, _ = blocks.propose(workspace.bot, draft)
    if _status(proposal) in ("draft", "evaluation-failed"):
        blocks.evaluate(workspace.bot, proposal, latest_version(workspace.bot, SUITE), ComparisonOptions())
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (status := _status(proposal)) == "evaluating":
        if time.monotonic() > deadline:
            raise TimeoutError(f"the worker did not finish a comparison in {PATIENCE_SECONDS} seconds")
        time.sleep(0.05)
    if status in ("evaluated", "expired"):
        blocks.request_review(workspace.bot, proposal)
    return proposal


def _status(proposal: Proposal) -> str:
    return status_of(proposal, block_statuses())
