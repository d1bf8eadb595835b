"""Where a candidate stands, derived from its proposal at the time of reading. The first condition that holds wins."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args
from uuid import UUID

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from core.actors import Actor
from core.errors import InvalidTransition
from core.lookups import listed_if_few
from core.models import TenantQuerySet
from memory.models import Candidate, MemoryVersion, Namespace
from proposals.models import Proposal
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


def in_states(rows: QuerySet[Candidate], *states: str) -> QuerySet[Candidate]:
    """Narrows rows of `with_state`. No index holds a state, so the few that are not active are found first."""
    if "active" in states:
        # Put this way, PostgreSQL expects most rows to match, and reads a page from the index by age.
        return rows.exclude(Q(state__in=[state for state in STATES if state not in states]))
    few = Proposal.objects.filter(family="memory", applied_at=None).values_list("pk", flat=True)
    if {"rolled_back", "superseded", "expired"} & set(states):
        ended = Candidate.objects.filter(ended_as__gt="")
        few = few.union(ended.values_list("pk"), newly_expired().values_list("pk"), all=True)
    listed = listed_if_few(few)
    return rows.filter(Q(state__in=states), pk__in=few if listed is None else listed)


def newly_expired() -> QuerySet[Candidate]:
    """Past their date, with no end in the history yet."""
    return Candidate.objects.filter(valid_until__lte=timezone.now(), ended_as="")


def count_by_state(actor: Actor) -> dict[str, int]:
    others = in_states(with_state(actor), *(state for state in STATES if state != "active"))
    counted = dict(others.values_list(F("state")).annotate(n=Count("*")))
    counted["active"] = Candidate.objects.visible_to(actor).count() - sum(counted.values())
    return {state: counted.get(state, 0) for state in STATES}


def count_active(namespaces: Iterable[Namespace]) -> Counter[UUID]:
    """By namespace. Counted in an index, less the few that have expired."""
    current = MemoryVersion.unscoped.filter(namespace__in=list(namespaces), until=None)
    counted = Counter(dict(current.values_list("namespace").annotate(n=Count("*"))))
    expired = MemoryVersion.objects.filter(candidate__in=newly_expired()).values_list("namespace", "until")
    return counted - Counter(namespace for namespace, until in expired if until is None)


def require_state(candidate: Candidate, verb: str, *allowed: State) -> None:
    if candidate.state not in allowed:
        raise InvalidTransition(f"A candidate that is {candidate.state} cannot be {verb}.")
