"""A long audit chain, made of copies of the events that a tenant has."""

from datetime import timedelta
from itertools import cycle, islice
from uuid import uuid4

from django.db import connection
from django.utils import timezone

from audit.models import AuditEvent
from benchmarks.wide.copying import DAYS
from core.bulk import insert
from core.models import Tenant
from core.text import digest

BATCH = 20_000


def lengthen_trail(tenant: Tenant, length: int) -> None:
    """Each copy has a subject of its own, and their times are spread over the last `DAYS`."""
    tenant.refresh_from_db()
    fields = AuditEvent._meta.concrete_fields
    originals = cycle(
        [
            (event, {f.attname: f.get_db_prep_save(getattr(event, f.attname), connection) for f in fields})
            for event in AuditEvent.objects.order_by("seq")
        ]
    )
    start, step = timezone.now() - timedelta(days=DAYS), timedelta(days=DAYS) / length
    while tenant.audit_seq < length:
        rows = []
        for event, stored in islice(originals, min(BATCH, length - tenant.audit_seq)):
            event.id, event.seq, event.previous_hash = uuid4(), tenant.audit_seq + 1, tenant.audit_hash
            event.subject_id, event.created_at = str(event.id), start + step * event.seq
            tenant.audit_seq, tenant.audit_hash = event.seq, digest(event.hashed_content())
            stored.update(id=event.id.hex, seq=event.seq, subject_id=event.subject_id, hash=tenant.audit_hash)
            stored.update(previous_hash=event.previous_hash, created_at=f"{event.created_at:%Y-%m-%d %H:%M:%S.%f}")
            rows.append(list(stored.values()))
        insert(AuditEvent._meta.db_table, [field.attname for field in fields], rows)
    tenant.save(update_fields=["audit_seq", "audit_hash"])
