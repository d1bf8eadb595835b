"""Who belongs to the tenant, for its admins."""

from contextlib import suppress
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from accounts.models import Member
from accounts.services.members import password_link, remove_member, set_member
from accounts.views.access import AccessForm, limit_labels, show_once
from accounts.views.forms import form_page, posted, refusals_in
from accounts.views.pages import page, paged
from core.actors import Actor, Role
from core.errors import Conflict, Forbidden
from core.writes import locked


class NewMemberForm(AccessForm):
    username = forms.CharField(max_length=150, help_text="Letters, digits and @ . + - _")
    field_order = ["username"]


def _find(actor: Actor, pk: UUID) -> Member:
    return Member.objects.related("user").find(actor, pk=pk, removed_at=None)


def _link_page(request: HttpRequest, actor: Actor, member: Member) -> HttpResponse:
    advice = "It lets them set a password. It works once, for three days."
    return show_once(request, f"Send this link to {member}", advice, password_link(actor, member), reverse("members"))


@page(Role.ADMIN)
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_tenant_admin()
    members = paged(request, Member.objects.related("user").filter(removed_at=None).order_by("user__username"))
    return render(request, "settings/members.html", {"page": members, "rows": limit_labels(members)})


@page(Role.ADMIN, ["GET", "POST"])
def add(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_tenant_admin()
    form = NewMemberForm(actor, posted(request))
    if form.is_valid():
        name = form.cleaned_data["username"]
        with refusals_in(form), locked(actor.tenant_id):
            if Member.objects.filter(user__username=name, removed_at=None).exists():
                raise Conflict(f"{name} is a member already.")
            member = set_member(actor, name, form.chosen_role, form.project_ids)
            with suppress(Forbidden):
                return _link_page(request, actor, member)
            messages.success(request, f"{member} is a member again, with the password they had.")
            return redirect("members")
    return form_page(request, form, title="Add a member", submit="Add", back=reverse("members"))


@page(Role.ADMIN, ["GET", "POST"])
def edit(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    actor.require_tenant_admin()
    member = _find(actor, pk)
    form = AccessForm(actor, posted(request), initial={"role": member.role, "projects": member.project_ids})
    if form.is_valid():
        with refusals_in(form):
            set_member(actor, str(member), form.chosen_role, form.project_ids)
            messages.success(request, f"Saved the access of {member}.")
            return redirect("inbox" if actor.id == str(pk) else "members")
    return form_page(request, form, title=f"Access of {member}", back=reverse("members"))


@page(Role.ADMIN, ["POST"])
def link(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    return _link_page(request, actor, _find(actor, pk))


@page(Role.ADMIN, ["POST"])
def remove(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    member = _find(actor, pk)
    remove_member(actor, member)
    messages.success(request, f"{member} is removed, and their tokens are revoked.")
    return redirect("members")


urlpatterns = [
    path("settings/members/", index, name="members"),
    path("settings/members/new", add, name="member-add"),
    path("settings/members/<uuid:pk>", edit, name="member-edit"),
    path("settings/members/<uuid:pk>/link", link, name="member-link"),
    path("settings/members/<uuid:pk>/remove", remove, name="member-remove"),
]
