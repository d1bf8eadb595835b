from django.contrib import admin

from core.admin import RecordAdmin
from promotions.models import Approval, GatePolicyVersion, LivePin, Promotion


@admin.register(Approval)
class ApprovalAdmin(RecordAdmin):
    columns = ("proposal_id", "required_role", "decision", "decider_name", "expires_at")


@admin.register(Promotion)
class PromotionAdmin(RecordAdmin):
    columns = ("agent__name", "action", "to_version__version", "outcome", "requester_name")
    search_fields = ("agent__name",)


@admin.register(LivePin)
class LivePinAdmin(RecordAdmin):
    columns = ("agent__name", "version__version", "scope_data")
    search_fields = ("agent__name",)


@admin.register(GatePolicyVersion)
class GatePolicyVersionAdmin(RecordAdmin):
    columns = ("policy__name", "version")
    search_fields = ("policy__name",)
