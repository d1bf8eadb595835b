from uuid import UUID

import django_filters

from audit.models import AuditEvent
from audit.services.trail import newest_first
from core.api import ApiViewSet, endpoint
from core.api.filters import text
from core.shapes import JsonObject, Page, Shape, parse


class Event(Shape):
    id: UUID
    tenant_id: UUID
    seq: int
    created_at: str
    action: str
    actor: str
    actor_name: str
    subject_type: str
    subject_id: str
    project_id: UUID | None
    request_id: str
    data: JsonObject
    previous_hash: str
    hash: str


class EventFilter(django_filters.FilterSet):  # type: ignore[misc]
    action = text("action")
    actor = text("actor")
    subjectType = text("subject_type")
    subjectId = text("subject_id")
    since = django_filters.IsoDateTimeFilter("created_at", "gte")
    until = django_filters.IsoDateTimeFilter("created_at", "lt")


def present(event: AuditEvent) -> Event:
    return parse({**event.hashed_content(), "hash": event.hash}, Event)


class AuditViewSet(ApiViewSet):
    @endpoint("GET", "/v1/audit", "audit.list", filters=EventFilter)
    def events(self) -> Page[Event]:
        """The tenant's audit trail. An event's `hash` is the SHA-256 of its other fields, as JSON with sorted keys."""
        return self.page(AuditEvent.objects.visible_to(self.actor), present, newest_first(self.request.GET))
