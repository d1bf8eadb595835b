"""API tokens: everyone's own, and all of them for a tenant's admin."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from accounts.models import Member, Token
from accounts.services.tokens import create_member_token, create_service_token, revoke_token
from accounts.views.access import AccessForm, LimitForm, limit_labels, show_once
from accounts.views.forms import IdentifierField, form_page, posted, refusals_in
from accounts.views.pages import is_tenant_admin, page, paged
from core.actors import Actor, Role
from core.models import TenantQuerySet


class ServiceTokenForm(AccessForm):
    service = IdentifierField(
        label="Service name", help_text="It stands in the audit trail for all that the token does."
    )
    field_order = ["service"]


def _tokens(actor: Actor) -> TenantQuerySet[Token]:
    tokens = Token.objects.related("member__user").filter(revoked_at=None)
    return tokens if is_tenant_admin(actor) else tokens.filter(member=UUID(actor.id))


def _made(request: HttpRequest, secret: str) -> HttpResponse:
    advice = "Pawl keeps only its hash, so it cannot be shown again."
    return show_once(request, "Copy your token now", advice, secret, reverse("tokens"))


@page()
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    tokens = paged(request, _tokens(actor).order_by("-created_at"))
    return render(request, "settings/tokens.html", {"page": tokens, "rows": limit_labels(tokens)})


@page(methods=["GET", "POST"])
def add_personal(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = LimitForm(actor, posted(request))
    if form.is_valid():
        with refusals_in(form):
            return _made(request, create_member_token(actor, Member.objects.get(pk=actor.id), form.project_ids))
    lede = "It acts as you, and can approve whatever you can. Give an agent a service token instead."
    return form_page(request, form, title="New personal token", lede=lede, submit="Create", back=reverse("tokens"))


@page(Role.ADMIN, ["GET", "POST"])
def add_service(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_tenant_admin()
    form = ServiceTokenForm(actor, posted(request))
    if form.is_valid():
        with refusals_in(form):
            secret = create_service_token(actor, form.cleaned_data["service"], form.chosen_role, form.project_ids)
            return _made(request, secret)
    lede = "For an agent or a pipeline. Whatever its role, it can never approve."
    return form_page(request, form, title="New service token", lede=lede, submit="Create", back=reverse("tokens"))


@page(methods=["POST"])
def revoke(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    token = _tokens(actor).find(actor, pk=pk)
    revoke_token(actor, token)
    messages.success(request, f"{token} is revoked.")
    return redirect("tokens")


urlpatterns = [
    path("settings/tokens/", index, name="tokens"),
    path("settings/tokens/personal", add_personal, name="token-personal"),
    path("settings/tokens/service", add_service, name="token-service"),
    path("settings/tokens/<uuid:pk>/revoke", revoke, name="token-revoke"),
]
