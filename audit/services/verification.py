"""Checking a tenant's chain from its first event to its head."""

from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast

from audit.models import AuditEvent
from core.models import Tenant
from core.text import digest

BATCH = 5000


@dataclass(frozen=True)
class Verification:
    checked: int
    head_hash: str
    bad_seq: int | None = None
    problem: str = ""

    @property
    def is_whole(self) -> bool:
        return self.bad_seq is None


def verify(tenant_id: UUID) -> Verification:
    head = Tenant.objects.get(pk=tenant_id)
    seq, previous = 0, ""

    def broken(problem: str) -> Verification:
        return Verification(seq, previous, seq + 1, f"Event {seq + 1} {problem}.")

    for event in events_in_order(tenant_id):
        if event.seq != seq + 1:
            return broken("is missing")
        if event.previous_hash != previous:
            return broken(f"({event.action}, {event.pk}) does not follow the event before it")
        if event.hash != digest(event.hashed_content()):
            return broken(f"({event.action}, {event.pk}) was changed")
        if event.seq > head.audit_seq:
            # Either appended since the head was read, or put there without moving the head.
            head.refresh_from_db()
        if event.seq > head.audit_seq or (event.seq == head.audit_seq and event.hash != head.audit_hash):
            return broken(f"({event.action}, {event.pk}) does not match the recorded head of the chain")
        seq, previous = event.seq, event.hash
        if seq == head.audit_seq and not AuditEvent.unscoped.filter(tenant_id=tenant_id, seq__gt=seq).exists():
            break
    return broken("is missing: the trail was cut short") if seq < head.audit_seq else Verification(seq, previous)


def events_in_order(tenant_id: UUID) -> Iterator[AuditEvent]:
    """In flat memory. Data that is no longer JSON comes back as its text, so that it fails its hash, not the read."""
    events = AuditEvent.unscoped.filter(tenant_id=tenant_id).order_by("seq")
    events = events.defer("data").annotate(data_text=Cast("data", TextField()))
    batch = list(events[:BATCH])
    while batch:
        for event in batch:
            text = event.data_text
            try:
                event.data = msgspec.json.decode(text)
            except msgspec.DecodeError:
                event.data = text
            yield event
        batch = list(events.filter(seq__gt=batch[-1].seq)[:BATCH])
