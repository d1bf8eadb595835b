from django.contrib import admin

from core.admin import Operator, RecordAdmin, operation
from memory.models import Candidate, MemoryVersion, SourceKey
from memory.services.namespaces import revoke_key


@operation("Revoke")
def revoke(operator: Operator, key: SourceKey) -> None:
    revoke_key(operator.acting_in(key.tenant_id), key.pk)


@admin.register(SourceKey)
class SourceKeyAdmin(RecordAdmin):
    columns = ("identity", "key_id", "revoked_at")
    actions = [revoke]


@admin.register(Candidate)
class CandidateAdmin(RecordAdmin):
    columns = ("proposal__title", "namespace__name", "memory_class", "trust_class", "erased_at")
    search_fields = ("text", "namespace__name")


@admin.register(MemoryVersion)
class MemoryVersionAdmin(RecordAdmin):
    columns = ("lineage__stable_key", "version", "namespace__name", "since", "until")
    search_fields = ("lineage__stable_key", "namespace__name")
