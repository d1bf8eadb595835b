"""Checking a tenant's chain from its first event to its head."""

from dataclasses import dataclass
from uuid import UUID

from msgspec import ValidationError

from audit.models import AuditEvent
from audit.services.reading import events_in_order
from core.models import Tenant
from core.text import digest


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

    events = events_in_order(tenant_id)
    while True:
        try:
            event = next(events)
        except StopIteration:
            break
        except ValidationError as error:
            return broken(f"was changed into something that cannot be read ({error})")
        if event.seq != seq + 1:
            return broken("is missing")
        if event.previous_hash != previous:
            return broken(f"({event.action}, {event.id}) does not follow the event before it")
        if event.hash != digest(event.hashed_content()):
            return broken(f"({event.action}, {event.id}) was changed")
        if event.seq > head.audit_seq:
            # Either appended since the head was read, or put there without moving the head.
            head.refresh_from_db()
        if event.seq > head.audit_seq or (event.seq == head.audit_seq and event.hash != head.audit_hash):
            return broken(f"({event.action}, {event.id}) does not match the recorded head of the chain")
        seq, previous = event.seq, event.hash
        if seq == head.audit_seq and not AuditEvent.unscoped.filter(tenant_id=tenant_id, seq__gt=seq).exists():
            break
    return broken("is missing: the trail was cut short") if seq < head.audit_seq else Verification(seq, previous)
