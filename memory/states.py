"""Where a candidate stands, derived from its proposal at the time of reading. The first condition that holds wins."""

from typing import Literal, get_args

from django.db.models import Q
from django.utils import timezone

from core.actors import Actor
from core.errors import InvalidTransition
from core.models import TenantQuerySet
from memory.models import Candidate
from proposals.status import as_column

State = Literal[
    "proposed",
    "screening",
    "evaluating",
    "review_required",
    "approved",
    "active",
    "quarantined",
    "rejected",
    "superseded",
    "rolled_back",
    "expired",
    "failed",
]
STATES: tuple[str, ...] = get_args(State)
OPEN = Q(proposal__closed_as="", proposal__applied_at=None)


def _conditions() -> dict[str, Q]:
    now = timezone.now()
    undecided = Q(proposal__approval__isnull=False, proposal__reviewed_at=None)
    return {
        "quarantined": Q(proposal__closed_as="quarantined"),
        "rejected": Q(proposal__closed_as__in=["rejected", "withdrawn"]),
        "rolled_back": Q(ended_as="rolled_back"),
        "superseded": Q(proposal__closed_as="superseded") | Q(ended_as__in=["superseded", "retired", "erased"]),
        "screening": Q(screened_in=None, namespace__auto_advance=True, screening_error=""),
        "proposed": Q(screened_in=None),
        "expired": Q(valid_until__lte=now) | (undecided & Q(proposal__expires_at__lte=now)),
        "active": Q(proposal__applied_at__isnull=False),
        "approved": Q(proposal__reviewed_at__isnull=False),
        "review_required": undecided,
        "failed": Q(proposal__eval_run__status__in=["failed", "cancelled"])
        | Q(proposal__eval_run__memory__verdict="regressed"),
        "evaluating": Q(screened_in__isnull=False),
    }


def with_state(actor: Actor) -> TenantQuerySet[Candidate]:
    """The candidates that the actor may read, each with `state` set."""
    rows = Candidate.objects.related("proposal", "namespace").visible_to(actor)
    return rows.annotate(state=as_column(_conditions()))  # type: ignore[no-redef]


def require_state(candidate: Candidate, verb: str, *allowed: State) -> None:
    if candidate.state not in allowed:
        raise InvalidTransition(f"A candidate that is {candidate.state} cannot be {verb}.")
