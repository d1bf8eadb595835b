"""Finding events, and reading many of them."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import Q, QuerySet

from audit.models import AuditEvent
from core.bulk import read_rows, with_zone
from core.lookups import distinct_values
from core.models import Tenant

BATCH = 5000


class StoredEvent(msgspec.Struct, array_like=True, gc=False):
    """An event's columns. A model instance would take longer to make than the event takes to check."""

    id: UUID
    tenant_id: UUID
    seq: int
    created_at: datetime
    action: str
    actor: str
    actor_name: str
    subject_type: str
    subject_id: str
    project_id: UUID | None
    request_id: str
    data: Any
    previous_hash: str
    hash: str

    def __post_init__(self) -> None:
        self.created_at = with_zone(self.created_at)
        # Data that is no longer JSON stays text, so that it fails its hash, not the read.
        with suppress(msgspec.DecodeError):
            self.data = msgspec.json.decode(self.data)

    def hashed_content(self) -> dict[str, Any]:
        return AuditEvent.hashed_content(self)  # type: ignore[arg-type]


def in_order(events: QuerySet[AuditEvent]) -> Iterator[StoredEvent]:
    """In flat memory, with no cursor left open. A column that holds the wrong type raises a ValidationError."""
    columns = left = events.order_by("seq").values_list(*StoredEvent.__struct_fields__)
    while True:
        event = None
        for event in read_rows(left[:BATCH], StoredEvent):
            yield event
        if event is None:
            return
        left = columns.filter(seq__gt=event.seq)


def events_in_order(tenant_id: UUID) -> Iterator[StoredEvent]:
    return in_order(AuditEvent.unscoped.filter(tenant_id=tenant_id))


def action_starts_with(tenant_id: UUID, start: str) -> Q:
    """As a list of whole values, which both databases find in an index."""
    return Q(action__in=[name for name in distinct_values(AuditEvent, "action", tenant_id) if name.startswith(start)])


def mentioning(text: str) -> Q:
    """Any tenant's events with `text` in their action, actor or type of subject, or as their subject's id."""
    # Each index starts with the tenant.
    tenants = list(Tenant.objects.values_list("pk", flat=True))
    found = Q(tenant__in=tenants, subject_id=text)
    for column in ("action", "actor", "actor_name", "subject_type"):
        values = {value for tenant_id in tenants for value in distinct_values(AuditEvent, column, tenant_id)}
        matching = [value for value in values if text.casefold() in value.casefold()]
        found |= Q(tenant__in=tenants, **{f"{column}__in": matching})
    return found
