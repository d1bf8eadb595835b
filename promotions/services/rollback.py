"""Going back: at once, with no second person, and only to what was live there."""

from django.db.models import Q, QuerySet

from accounts.scopes import Scope, TenantScope, scope_key
from accounts.services.places import check_scope, require_reach, scopes_covering
from core.actors import Actor, Role
from core.errors import Conflict
from core.writes import write
from promotions.models import GatePolicy, LivePin, Promotion
from promotions.services.live import history_row, pins_over, take_effect
from registry.models import Agent, AgentVersion


@write(Role.REVIEWER)
def roll_back(actor: Actor, agent: Agent, scope: Scope, to: AgentVersion | None = None, reason: str = "") -> Promotion:
    """Without `to`, undoes the promotion that brought the live version, so that a second rollback goes further back."""
    pins = _pins(actor, agent, scope, own_needed=to is None)
    if to is None:
        arrivals = _history(agent, scope).filter(to_version=pins[0].version).order_by("-resolved_at")
        arrival = arrivals.filter(action="promote").first() or arrivals.last()
        if arrival is None or arrival.served_before is None:
            raise Conflict("No earlier version was live in this scope.", code="nothing-to-roll-back")
        to = _before(arrival, pins)
    elif to == pins[0].version:
        raise Conflict(f"{to} is live in this scope already.", code="nothing-to-roll-back")
    elif not _was_live(agent, scope, to):
        raise Conflict(f"{to} was never live in this scope, so it needs a promotion.", code="nothing-to-roll-back")
    return _move(actor, agent, scope, "rollback", to, reason)


@write(Role.REVIEWER)
def undo_promotion(actor: Actor, promotion: Promotion, reason: str) -> Promotion:
    pins = _pins(actor, promotion.agent, promotion.scope, own_needed=True)
    return _move(actor, promotion.agent, promotion.scope, "rollback", _before(promotion, pins), reason)


@write(Role.REVIEWER)
def unpin(actor: Actor, agent: Agent, scope: Scope, reason: str = "") -> Promotion:
    pins = _pins(actor, agent, scope, own_needed=True)
    if isinstance(scope, TenantScope):
        raise Conflict("The tenant's pin cannot be removed. Roll it back instead.", code="gate-policy-needs-pin")
    gated = GatePolicy.objects.filter(agent=agent, scope_key=scope_key(scope)).exists()
    if gated and not _was_live(agent, scope, pins[1].version):
        message = f"This scope would get {pins[1].version}, which has not passed its gate. Roll back or promote."
        raise Conflict(message, code="gate-policy-needs-pin")
    return _move(actor, agent, scope, "unpin", None, reason)


def _pins(actor: Actor, agent: Agent, scope: Scope, *, own_needed: bool) -> list[LivePin]:
    check_scope(actor, scope)
    require_reach(actor, scope)
    pins = pins_over(agent, scope)
    if own_needed and pins[0].scope_key != scope_key(scope):
        raise Conflict("This scope has no pin of its own.", code="not-pinned")
    return pins


def _before(arrival: Promotion, pins: list[LivePin]) -> AgentVersion | None:
    """None means following the scope above again, unless that has moved on to something this scope never ran."""
    if arrival.from_version:
        return arrival.from_version
    above = [scope_key(scope) for scope in scopes_covering(arrival.scope)[1:]]
    ran_it = Promotion.objects.filter(
        to_version=pins[1].version, scope_key__in=above, outcome="promoted", resolved_at__lte=arrival.resolved_at
    )
    return None if ran_it.exists() else arrival.served_before


def _history(agent: Agent, scope: Scope) -> QuerySet[Promotion]:
    return Promotion.objects.filter(agent=agent, scope_key=scope_key(scope), outcome="promoted")


def _was_live(agent: Agent, scope: Scope, version: AgentVersion) -> bool:
    return _history(agent, scope).filter(Q(to_version=version) | Q(served_before=version)).exists()


def _move(actor: Actor, agent: Agent, scope: Scope, action: str, to: AgentVersion | None, reason: str) -> Promotion:
    row = history_row(actor, agent, scope, action, to, reason)
    take_effect(actor, row)
    return row
