"""Turns a bearer token or a console sign-in into an actor. Nothing about either is trusted from an earlier request."""

import hashlib
from functools import lru_cache
from typing import Any
from uuid import UUID

import msgspec
from django.http import HttpRequest
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request

from accounts.models import Member, Token
from core.actors import Actor, Role
from core.errors import Unauthorized
from core.prepared import PreparedQuery

TENANT_SESSION_KEY = "tenant"

_TOKEN = PreparedQuery(
    lambda digest: Token.unscoped.filter(digest=digest, revoked_at=None, member__removed_at=None).values_list(
        "tenant__live_epoch",
        "tenant_id",
        "service",
        "role",
        "project_ids",
        "member_id",
        "member__role",
        "member__project_ids",
        "member__user__username",
        "member__user__is_active",
    )
)


def token_digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class ActorAuthentication(SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, Actor] | None:
        scheme, _, secret = request._request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() == "bearer":
            row = _TOKEN.first(token_digest(secret.strip()))
            actor = _token_actor(*row[1:]) if row else None
            if row is None or actor is None:
                raise Unauthorized("This token is unknown or revoked, or its member was removed.", code="auth-revoked")
            # Read in the same query, which leaves a live lookup nothing more to ask the database.
            request.live_epoch = row[0]  # type: ignore[attr-defined]
            return None, actor
        # Only routes under /api pass through the session middleware.
        if hasattr(request._request, "user") and (actor := session_actor(request._request)):
            # Django's own request, since DRF's would try to parse the body as a form.
            self.enforce_csrf(request._request)  # type: ignore[arg-type]
            return request._request.user, actor
        return None


@lru_cache(maxsize=1024)
def _token_actor(
    tenant: object,
    service: str,
    service_role: str,
    token_projects: str | None,
    member: object,
    member_role: str,
    member_projects: str | None,
    username: str,
    is_active: bool,
) -> Actor | None:
    limits = [msgspec.json.decode(text, type=frozenset[UUID]) for text in (token_projects, member_projects) if text]
    projects = frozenset.intersection(*limits) if limits else None
    tenant_id = UUID(str(tenant))
    if member is None:
        return Actor(tenant_id, "service", service, service, Role(service_role), "token", projects)
    if not is_active:
        return None
    return Actor(tenant_id, "user", str(UUID(str(member))), username, Role(member_role), "token", projects)


def console_actor(member: Member) -> Actor:
    projects = None if member.project_ids is None else frozenset(map(UUID, member.project_ids))
    return Actor(member.tenant_id, "user", str(member.pk), str(member), Role(member.role), "console", projects)


def memberships(request: HttpRequest) -> list[Member]:
    """The signed-in person's memberships, the one they are working in first."""
    if not request.user.is_authenticated:
        return []
    found = Member.unscoped.filter(user=request.user, removed_at=None).select_related("tenant", "user")
    chosen = request.session.get(TENANT_SESSION_KEY)
    return sorted(found, key=lambda member: (str(member.tenant_id) != chosen, member.created_at))


def session_actor(request: HttpRequest) -> Actor | None:
    found = memberships(request)
    return console_actor(found[0]) if found else None
