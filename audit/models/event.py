from typing import Any

from django.db import models

from core.models import JsonText, TenantModel


class AuditEvent(TenantModel):
    """One link of a tenant's chain. It can never be changed, so it holds no text that may need erasing."""

    seq = models.BigIntegerField()
    action = models.CharField(max_length=100)
    actor = models.CharField(max_length=250)
    actor_name = models.CharField(max_length=200)
    subject_type = models.CharField(max_length=100)
    subject_id = models.CharField(max_length=200)
    project_id = models.UUIDField(null=True)
    request_id = models.CharField(max_length=200, default="")
    data = JsonText(default=dict)
    previous_hash = models.CharField(max_length=64)
    hash = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "seq"], name="one_audit_event_per_position")]
        indexes = [
            models.Index(fields=["tenant", "subject_id", "seq"]),
            models.Index(fields=["tenant", "action", "seq"]),
            models.Index(fields=["tenant", "actor", "seq"]),
            models.Index(fields=["tenant", "actor_name", "seq"], name="audit_by_actor_name"),
            models.Index(fields=["tenant", "subject_type", "seq"], name="audit_by_subject_type"),
            models.Index(fields=["tenant", "created_at", "seq"], name="audit_by_age"),
        ]

    def __str__(self) -> str:
        return f"#{self.seq} {self.action}"

    def hashed_content(self) -> dict[str, Any]:
        """It reads only fields, so it also serves a row that is not a model."""
        return {
            "id": str(self.id),
            "tenantId": str(self.tenant_id),
            "seq": self.seq,
            "createdAt": self.created_at.isoformat(timespec="microseconds"),
            "action": self.action,
            "actor": self.actor,
            "actorName": self.actor_name,
            "subjectType": self.subject_type,
            "subjectId": self.subject_id,
            "projectId": str(self.project_id) if self.project_id else None,
            "requestId": self.request_id,
            "data": self.data,
            "previousHash": self.previous_hash,
        }
