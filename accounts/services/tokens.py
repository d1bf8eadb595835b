"""API tokens. Only their hashes are stored."""

import secrets
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.utils import timezone

from accounts.authentication import token_digest
from accounts.models import Member, Token
from accounts.services.places import project_limit
from audit.services.trail import record
from core.actors import Actor, Role
from core.errors import BadInput, Forbidden
from core.shapes import Identifier, parse
from core.writes import write

ProjectIds = Iterable[UUID | str] | None


@write(Role.VIEWER)
def create_member_token(actor: Actor, member: Member, project_ids: ProjectIds = None) -> str:
    # Such a token can approve, so an admin who could make one for a colleague would be a second person.
    if actor.kind != "system" and actor.ref != f"user:{member.pk}":
        raise Forbidden("A personal token can be made only by its owner or an operator.")
    return _create(actor, str(member), project_ids, member=member)


@write(Role.ADMIN)
def create_service_token(actor: Actor, service: str, role: Role, project_ids: ProjectIds = None) -> str:
    actor.require_tenant_admin()
    try:
        parse(service, Identifier)
    except BadInput as error:
        raise BadInput("A service's name is up to 128 letters, digits, dots, dashes and underscores.") from error
    return _create(actor, service, project_ids, service=service, role=role)


@write(Role.VIEWER)
def revoke_token(actor: Actor, token: Token) -> None:
    if actor.ref != f"user:{token.member_id}":
        actor.require_tenant_admin()
    if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
        record(actor, "token.revoked", token, owner=token.service or str(token.member))


def _create(actor: Actor, owner: str, project_ids: ProjectIds, **fields: Any) -> str:
    secret = f"pawl_{secrets.token_urlsafe(32)}"
    limit = project_limit(actor, project_ids)
    token = Token.objects.create(digest=token_digest(secret), hint=secret[:9], project_ids=limit, **fields)
    record(actor, "token.created", token, owner=owner, role=token.role or None, projectIds=limit)
    return secret
