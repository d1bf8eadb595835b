from django.db import models

from core.models.base import TenantModel


class StoredAnswer(TenantModel):
    """The first answer to a request that carried an Idempotency-Key."""

    key_digest = models.CharField(max_length=64, unique=True)
    request_digest = models.CharField(max_length=64)
    path = models.TextField()
    status = models.PositiveSmallIntegerField(default=0)
    body = models.TextField(default="")
    headers = models.JSONField(default=dict)

    class Meta:
        indexes = [models.Index(fields=["tenant", "created_at"])]
