"""What is live, and the one place where that changes."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import ScopedModel
from accounts.scopes import Scope, TenantScope, scope_key
from accounts.services.places import scopes_covering
from audit.services.trail import record
from core.actors import Actor, Role
from core.models import Tenant
from core.writes import write
from promotions.models import LivePin, Promotion
from registry.models import Agent, AgentVersion
from registry.services.agents import pinned_blocks, register_version
from registry.services.blocks import release
from registry.specs import AgentSpec

S = TypeVar("S", bound=ScopedModel)

_EVENTS = {"promote": "live.promoted", "rollback": "live.rolled_back", "unpin": "live.unpinned"}


def nearest_first(rows: QuerySet[S], scope: Scope) -> list[S]:
    """Of one agent's rows, those that are about the scope or one above it, most specific first."""
    keys = [scope_key(covering) for covering in scopes_covering(scope)]
    # There are no more than that. Unless told so, PostgreSQL may read whole tables to join these few.
    return sorted(rows.filter(scope_key__in=keys)[: len(keys)], key=lambda row: keys.index(row.scope_key))


def pins_over(agent: Agent, scope: Scope) -> list[LivePin]:
    """Never empty: the tenant's pin is set with the first version and cannot be removed."""
    return nearest_first(LivePin.objects.related("version__agent").filter(agent=agent), scope)


def serving(agent: Agent, scope: Scope) -> AgentVersion:
    return pins_over(agent, scope)[0].version


def serving_ids(rows: Iterable[Promotion]) -> dict[UUID, UUID]:
    """By promotion, the id of the version that serves its scope now. One query; needs `scope_project` selected."""
    covering = {row: row.covering_keys for row in rows}
    pins = LivePin.objects.filter(
        agent__in={row.agent_id for row in covering}, scope_key__in={key for keys in covering.values() for key in keys}
    )
    pinned: dict[UUID, dict[str, UUID]] = defaultdict(dict)
    for agent_id, key, version_id in pins.values_list("agent_id", "scope_key", "version_id"):
        pinned[agent_id][key] = version_id
    return {
        row.pk: next(pinned[row.agent_id][key] for key in keys if key in pinned[row.agent_id])
        for row, keys in covering.items()
    }


@write(Role.MEMBER)
def publish_agent(actor: Actor, spec: AgentSpec) -> AgentVersion:
    """An agent's first version goes live for the tenant. No later one goes live by being published."""
    version = register_version(actor, spec)
    if not LivePin.objects.filter(agent=version.agent).exists():
        first = history_row(actor, version.agent, TenantScope(), "promote", version, "The agent's first version.")
        take_effect(actor, first)
    return version


def history_row(
    actor: Actor, agent: Agent, scope: Scope, action: str, to: AgentVersion | None, reason: str, **fields: Any
) -> Promotion:
    pins = pins_over(agent, scope)
    return Promotion.objects.create(
        agent=agent,
        action=action,
        from_version=pins[0].version if pins and pins[0].scope_key == scope_key(scope) else None,
        served_before=pins[0].version if pins else None,
        to_version=to,
        requested_by=actor.ref,
        requester_name=actor.name,
        reason=reason,
        **Promotion.scope_fields(scope),
        **fields,
    )


def take_effect(actor: Actor, row: Promotion) -> None:
    """Moves the scope's pin as the row says. The caller holds the tenant's lock and has settled that it may."""
    own_pin = LivePin.objects.filter(agent=row.agent, scope_key=row.scope_key)
    row.from_version_id = own_pin.values_list("version_id", flat=True).first()
    row.outcome, row.resolved_at = Promotion.Outcome.PROMOTED, timezone.now()
    row.save(update_fields=["from_version", "outcome", "resolved_at"])
    own_pin.delete()
    if row.to_version:
        LivePin.objects.create(agent=row.agent, version=row.to_version, promotion=row, **row.scope_fields(row.scope))
        for block in pinned_blocks(row.to_version).values():
            release(block)
    Tenant.objects.filter(pk=actor.tenant_id).update(live_epoch=uuid4())
    record(
        actor,
        _EVENTS[row.action],
        row,
        row.scope_project_id or row.agent.project_id,
        agentId=row.agent.name,
        scope=row.scope_data,
        fromVersion=row.served_before and row.served_before.version,
        toVersion=row.to_version and row.to_version.version,
        reason=row.reason or None,
        withoutEvidence=row.without_evidence or None,
    )
