"""What the pages for members and tokens share."""

from collections.abc import Iterable
from typing import Any, TypeVar
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import Member, Project, Token
from accounts.views.forms import offer
from core.actors import Actor, Role

Holder = TypeVar("Holder", Member, Token)

ROLES = {
    Role.VIEWER: "Viewer: reads",
    Role.MEMBER: "Member: also proposes, evaluates and judges",
    Role.REVIEWER: "Reviewer: also decides and rolls back",
    Role.SENIOR: "Senior: also decides what needs a senior",
    Role.ADMIN: "Admin: also sets members, runners and policies",
}


class LimitForm(forms.Form):
    projects = forms.ModelMultipleChoiceField(  # type: ignore[var-annotated]
        None,
        label="Limit to projects",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="With none ticked, there is no limit.",
    )

    def __init__(self, actor: Actor, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        offer(self, projects=Project.objects.visible_to(actor).order_by("name"))
        self.order_fields([name for name in self.fields if name != "projects"])

    @property
    def project_ids(self) -> list[UUID] | None:
        return [project.pk for project in self.cleaned_data["projects"]] or None


class AccessForm(LimitForm):
    role = forms.ChoiceField(choices=list(ROLES.items()), initial=Role.MEMBER, widget=forms.RadioSelect)

    @property
    def chosen_role(self) -> Role:
        return Role(self.cleaned_data["role"])


def limit_labels(holders: Iterable[Holder]) -> list[tuple[Holder, str]]:
    names = {str(pk): name for pk, name in Project.objects.values_list("pk", "name")}
    return [
        (holder, "All" if holder.project_ids is None else ", ".join(names[pk] for pk in holder.project_ids) or "None")
        for holder in holders
    ]


def show_once(request: HttpRequest, title: str, advice: str, secret: str, back: str) -> HttpResponse:
    """In the answer itself, so that the secret is never put in a cookie or the session."""
    return render(request, "settings/secret.html", {"title": title, "advice": advice, "secret": secret, "back": back})
