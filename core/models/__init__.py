from core.models.base import Tenant, TenantModel, TenantQuerySet, by_age
from core.models.fields import EncryptedField, JsonText
from core.models.idempotency import StoredAnswer
from core.models.job import Job

__all__ = ["EncryptedField", "Job", "JsonText", "StoredAnswer", "Tenant", "TenantModel", "TenantQuerySet", "by_age"]
