from audit.models.event import AuditEvent
from audit.models.notifications import Channel, Delivery

__all__ = ["AuditEvent", "Channel", "Delivery"]
