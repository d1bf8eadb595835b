from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from audit.models import AuditEvent, Delivery
from audit.services import verification
from audit.services.channels import retry_delivery
from audit.services.reading import mentioning
from audit.services.trail import record
from core.admin import Operator, RecordAdmin, operation
from core.errors import Conflict
from core.models import Tenant
from core.writes import locked


@operation("Verify the audit trail")
def verify(operator: Operator, tenant: Tenant) -> str:
    found = verification.verify(tenant.pk)
    with locked(tenant.pk):
        tenant.refresh_from_db()
        # An event that was slipped in past the head leaves no place for this one.
        if not AuditEvent.objects.filter(seq__gt=tenant.audit_seq).exists():
            record(operator.acting_in(tenant.pk), "audit.verified", tenant, checked=found.checked, badSeq=found.bad_seq)
    if not found.is_whole:
        raise Conflict(f"The trail of {tenant} is broken. {found.problem}")
    return f"All {found.checked:,} events of {tenant} are as they were written."


@operation("Retry")
def retry(operator: Operator, delivery: Delivery) -> None:
    retry_delivery(operator.acting_in(delivery.tenant_id), delivery.pk)


@admin.register(Tenant)
class TenantAdmin(RecordAdmin):
    columns = ("slug", "audit_seq")
    actions = [verify]


@admin.register(AuditEvent)
class AuditEventAdmin(RecordAdmin):
    columns = ("seq", "action", "actor_name", "subject_type", "subject_id")
    search_help_text = "Search by part of an action, an actor or a type of subject, or by a whole id."

    def search_text(self, request: HttpRequest, rows: QuerySet[Any], text: str) -> QuerySet[Any]:
        """Only by columns that have an index: a trail is too long to read."""
        return rows.filter(*map(mentioning, text.split()))


@admin.register(Delivery)
class DeliveryAdmin(RecordAdmin):
    columns = ("channel__name", "status", "failures", "due_at")
    search_fields = ("channel__name",)
    actions = [retry]
