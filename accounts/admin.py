from django.contrib import admin

from accounts.models import Member, Token
from accounts.services.members import remove_member
from accounts.services.tokens import revoke_token
from core.admin import Operator, RecordAdmin, operation


@operation("Remove from the tenant")
def remove(operator: Operator, member: Member) -> None:
    remove_member(operator.acting_in(member.tenant_id), member)


@operation("Revoke")
def revoke(operator: Operator, token: Token) -> None:
    revoke_token(operator.acting_in(token.tenant_id), token)


@admin.register(Member)
class MemberAdmin(RecordAdmin):
    columns = ("user__username", "role", "removed_at")
    search_fields = ("user__username",)
    actions = [remove]


@admin.register(Token)
class TokenAdmin(RecordAdmin):
    columns = ("hint", "member__user__username", "service", "role", "revoked_at")
    hidden = ("digest",)
    search_fields = ("member__user__username",)
    actions = [revoke]
