"""Who belongs to a tenant."""

from collections.abc import Iterable
from uuid import UUID

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from accounts.models import Member
from accounts.services.places import project_limit
from audit.services.trail import record
from core.actors import Actor, Role
from core.errors import BadInput, Conflict, Forbidden
from core.writes import write


@write(Role.ADMIN)
def set_member(actor: Actor, username: str, role: Role, project_ids: Iterable[UUID | str] | None = None) -> Member:
    """Adds a person, or sets the role and projects of one who is or was a member."""
    actor.require_tenant_admin()
    user = User.objects.filter(username=username).first() or _new_user(username)
    member = Member.objects.filter(user=user).first()
    if member is None:
        # Sign-ins are shared between tenants, so a name alone must not pull in another tenant's person.
        if actor.kind != "system" and not _is_unclaimed(user):
            raise Conflict(f"The name {username!r} is taken. Choose another, or ask an operator to add that person.")
        member = Member(user=user)
    is_new = member._state.adding or member.removed_at is not None
    member.role, member.project_ids, member.removed_at = role, project_limit(actor, project_ids), None
    member.was_ever_reviewer |= role.rank >= Role.REVIEWER.rank
    member.save()
    _keep_an_admin(actor)
    action = "member.added" if is_new else "member.changed"
    record(actor, action, member, username=username, role=role, projectIds=member.project_ids)
    return member


@write(Role.ADMIN)
def remove_member(actor: Actor, member: Member) -> None:
    actor.require_tenant_admin()
    now = timezone.now()
    if Member.objects.filter(pk=member.pk, removed_at=None).update(removed_at=now):
        member.tokens.filter(revoked_at=None).update(revoked_at=now)
        _keep_an_admin(actor)
        record(actor, "member.removed", member, username=str(member))


def password_link(actor: Actor, member: Member) -> str:
    """A link that works until it has been used, for three days at most.

    Whoever holds it can become that person, so only an operator gets one for someone who has signed in, has a
    password or belongs to another tenant.
    """
    actor.require_tenant_admin()
    user = member.user
    if actor.kind != "system" and not _is_unclaimed(user, member):
        raise Forbidden("Only an operator can make a new password link for this person, with `pawl add_member`.")
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return f"{settings.PAWL_PUBLIC_URL}/welcome/{uid}/{default_token_generator.make_token(user)}/"


def is_sole_reviewer(actor: Actor) -> bool:
    """Whether nobody but this person has ever been able to review in the tenant."""
    return not Member.objects.filter(was_ever_reviewer=True).exclude(pk=actor.id).exists()


def _is_unclaimed(user: User, own: Member | None = None) -> bool:
    elsewhere = Member.unscoped.filter(user=user).exclude(pk__in=[own.pk] if own else [])
    return not (user.has_usable_password() or user.last_login or user.is_staff or elsewhere.exists())


def _new_user(username: str) -> User:
    user = User(username=username)
    user.set_unusable_password()
    try:
        user.full_clean()
    except ValidationError as error:
        raise BadInput(" ".join(error.messages)) from error
    user.save()
    return user


def _keep_an_admin(actor: Actor) -> None:
    admins = Member.objects.filter(role=Role.ADMIN, removed_at=None, project_ids__isnull=True)
    if actor.kind == "user" and not admins.exists():
        raise Conflict("That would leave the tenant without an admin.")
