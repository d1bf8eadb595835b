from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from accounts.models import Project
from accounts.views.forms import form_page, posted, refusals_in
from accounts.views.pages import page, paged
from audit.models import Channel, Delivery
from audit.services import channels
from audit.services.channels import FIELDS_OF_KIND, ChannelChange, ChannelSpec
from core.actors import Actor, Role
from core.errors import NotFound
from core.shapes import parse
from core.signing import new_webhook_secret

KINDS = {"webhook": "a webhook", "slack": "a Slack channel", "email": "email recipients"}
EVENT_LABELS = {
    "proposal.review_needed": "Review needed",
    "proposal.decided": "Decided",
    "proposal.applied": "Promoted",
    "proposal.rolled_back": "Proposal rolled back",
    "live.rolled_back": "Agent rolled back",
}


class ChannelForm(forms.Form):
    name = forms.CharField(max_length=200)
    url = forms.CharField(label="URL", help_text="Stored encrypted. Only its host is shown again.")
    secret = forms.CharField(
        label="Signing secret",
        initial=new_webhook_secret,
        help_text="Copy it to the receiver now: it is not shown again.",
        widget=forms.TextInput({"class": "mono", "autocomplete": "off"}),
    )
    to = forms.CharField(label="Addresses", help_text="Separate them with commas.")
    events = forms.MultipleChoiceField(
        choices=EVENT_LABELS, initial=list(EVENT_LABELS), widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, actor: Actor, kind: str) -> None:
        super().__init__(data)
        self.kind = kind
        for field in {"url", "secret", "to"} - FIELDS_OF_KIND[kind]:
            del self.fields[field]
        self.fields["project"] = forms.ModelChoiceField(
            Project.objects.visible_to(actor),
            required=actor.project_ids is not None,
            empty_label="All projects" if actor.project_ids is None else None,
        )

    def spec(self) -> ChannelSpec:
        fields = {**self.cleaned_data, "kind": self.kind}
        if project := fields.pop("project"):
            fields["projectId"] = project.pk
        if "to" in fields:
            fields["to"] = fields["to"].replace(",", " ").replace(";", " ").split()
        return parse(fields, ChannelSpec)


@page(Role.ADMIN)
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    projects = {project.pk: project.name for project in Project.objects.visible_to(actor)}
    listed = [
        (
            channel,
            [EVENT_LABELS[event] for event in channel.events],
            channel.project_id and projects[channel.project_id],
        )
        for channel in Channel.objects.visible_to(actor).order_by("created_at")
    ]
    log = Delivery.objects.related("channel", "event").visible_to(actor).order_by("-created_at")
    context = {"channels": listed, "page": paged(request, log), "sends_email": settings.PAWL_SENDS_EMAIL}
    return render(request, "notifications/index.html", context)


@page(Role.ADMIN, methods=["GET", "POST"])
def add(request: HttpRequest, actor: Actor, kind: str) -> HttpResponse:
    if kind not in KINDS:
        raise NotFound("kind of channel")
    form = ChannelForm(posted(request), actor, kind)
    if form.is_valid():
        with refusals_in(form):
            messages.success(request, f"Added {channels.add_channel(actor, form.spec()).name}.")
            return redirect("notifications")
    return form_page(request, form, title=f"Add {KINDS[kind]}", submit="Add", back=reverse("notifications"))


@page(Role.ADMIN, methods=["POST"])
def act(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    match request.POST.get("action"):
        case "test":
            channels.send_test(actor, pk)
            messages.success(request, "A test message is on its way. Reload to see how it went.")
        case "pause" | "resume" as action:
            channels.change_channel(actor, pk, ChannelChange(enabled=action == "resume"))
        case "remove":
            channels.remove_channel(actor, pk)
        case _:
            raise NotFound("action")
    return redirect("notifications")


@page(Role.ADMIN, methods=["POST"])
def retry(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    channels.retry_delivery(actor, pk)
    messages.success(request, "The message is on its way again.")
    return redirect("notifications")


urlpatterns = [
    path("settings/notifications/", index, name="notifications"),
    path("settings/notifications/add/<slug:kind>/", add, name="notifications-add"),
    path("settings/notifications/<uuid:pk>/", act, name="notifications-act"),
    path("settings/notifications/deliveries/<uuid:pk>/retry/", retry, name="notifications-retry"),
]
