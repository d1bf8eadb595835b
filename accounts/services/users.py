"""What an operator can do to a sign-in, which all of a person's tenants share."""

from django.contrib.auth.models import User
from django.db import transaction

from accounts.models import Member
from audit.services.trail import record
from core.actors import Actor


@transaction.atomic
def set_active(operator_name: str, user: User, is_active: bool) -> None:
    """An inactive person's sessions and personal tokens stop working. Each of their tenants' trails says so."""
    if User.objects.filter(pk=user.pk, is_active=not is_active).update(is_active=is_active):
        action = "member.reactivated" if is_active else "member.deactivated"
        for member in Member.unscoped.filter(user=user, removed_at=None).order_by("tenant_id"):
            record(Actor.system(member.tenant_id, operator_name), action, member, username=user.get_username())
