"""Appending to the chain."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Model

from audit.models import AuditEvent
from core.actors import Actor
from core.models import Tenant
from core.request_ids import current_request_id
from core.shapes import plain
from core.text import digest
from core.writes import lock_tenant

LISTENERS: list[Callable[[AuditEvent], None]] = []
"""Called with each new event, inside its transaction."""


def record(actor: Actor, action: str, subject: Model, project_id: UUID | None = None, /, **data: Any) -> AuditEvent:
    """Call it inside the change's transaction. An event with no project is hidden from project-limited readers."""
    if not transaction.get_connection().in_atomic_block:
        raise RuntimeError("An audit event must commit with its change.")
    head = lock_tenant(actor.tenant_id)
    event = AuditEvent(
        tenant_id=actor.tenant_id,
        seq=head.audit_seq + 1,
        action=action,
        actor=actor.ref,
        actor_name=actor.name,
        subject_type=str(subject._meta.verbose_name).replace(" ", "-"),
        subject_id=str(subject.pk),
        project_id=project_id,
        request_id=current_request_id(),
        data=plain({name: value for name, value in data.items() if value is not None}),
        previous_hash=head.audit_hash,
    )
    event.hash = digest(event.hashed_content())
    event.save(force_insert=True)
    Tenant.objects.filter(pk=head.pk).update(audit_seq=event.seq, audit_hash=event.hash)
    for listener in LISTENERS:
        listener(event)
    return event


def newest_first(given: Mapping[str, Any]) -> list[str]:
    """The order of a list with these filters: by time when it is a period alone, so that an index can find it."""
    filters = {name for name, value in given.items() if value} - {"limit", "cursor"}
    return ["-created_at", "-seq"] if filters and filters <= {"since", "until"} else ["-seq"]
