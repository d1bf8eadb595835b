"""Agents: what is live for whom, how it came to be, and going back."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from accounts.models import Project
from accounts.scopes import TenantScope, scope_key
from accounts.views.forms import (
    IdentifierField,
    JsonObjectField,
    NoteForm,
    RowField,
    checked,
    form_page,
    offer,
    posted,
    prompt_field,
    refusals_in,
)
from accounts.views.pages import page, paged
from core.actors import Actor, Role
from core.errors import StaleReview
from core.writes import locked
from evaluations.models import Suite
from promotions.models import LivePin, Promotion
from promotions.services import rollback
from promotions.services.live import serving
from promotions.services.new_agent import NewAgent, create_agent
from proposals.models import Proposal
from registry.models import Agent
from registry.services.agents import find_version, pinned_blocks

EVERYONE = scope_key(TenantScope())


class NewAgentForm(forms.Form):
    id = IdentifierField(
        label="Agent id", max_length=100, help_text="Your code asks for it by this id, such as support."
    )
    project = RowField()
    prompt = prompt_field()
    settings = JsonObjectField(
        label="Settings (optional)", required=False, rows=4, help_text='A JSON object, such as {"refundLimit": 50}.'
    )
    schema = JsonObjectField(
        label="JSON Schema of the settings (optional)",
        required=False,
        rows=2,
        help_text="Every later change must fit it.",
    )
    model_settings = JsonObjectField(
        label="Model settings (optional)",
        required=False,
        rows=2,
        help_text='Such as {"temperature": 0.2, "maxOutputTokens": 500}.',
    )


def history_of(actor: Actor) -> QuerySet[Promotion]:
    """What took effect, newest first, each with the `proposal_id` that it came from."""
    rows = Promotion.objects.related("agent", "to_version", "served_before", "approval", "scope_org", "scope_project")
    source = Proposal.objects.filter(promotion=OuterRef("pk")).values("pk")[:1]
    taken = rows.visible_to(actor).filter(outcome=Promotion.Outcome.PROMOTED)
    return taken.annotate(proposal_id=Subquery(source)).order_by("-resolved_at", "-pk")


@page()
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    pins = LivePin.objects.visible_to(actor).filter(agent=OuterRef("agent")).exclude(scope_key=EVERYONE)
    rows = (
        LivePin.objects.related("agent__project", "agent__runner", "version", "promotion")
        .visible_to(actor)
        .filter(scope_key=EVERYONE)
        .annotate(narrower=Subquery(pins.values("agent").annotate(count=Count("pk")).values("count")))
    )
    return render(request, "agents/index.html", {"page": paged(request, rows.order_by("agent__name"))})


@page(Role.MEMBER, ["GET", "POST"])
def create(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = NewAgentForm(posted(request))
    offer(form, project=Project.objects.visible_to(actor).order_by("-is_default", "name"))
    if form.is_valid():
        fields = dict(form.cleaned_data)
        with refusals_in(form):
            version = create_agent(actor, NewAgent(project_id=fields.pop("project").pk, **fields))
            messages.success(request, f"{version} is live for everyone.")
            return redirect("runner" if actor.has(Role.ADMIN) else "agent", version.agent.name)
    lede = "Its first version goes live at once. Every later change needs evidence and an approval."
    return form_page(request, form, title="New agent", lede=lede, submit="Create agent", back=reverse("agents"))


@page()
def detail(request: HttpRequest, actor: Actor, name: str) -> HttpResponse:
    agent = Agent.objects.related("project", "runner__provider").find(actor, name=name)
    pins = LivePin.objects.related("version", "promotion", "scope_org", "scope_project").visible_to(actor)
    pins = pins.filter(agent=agent)
    everyone = pins.get(scope_key=EVERYONE)
    narrower = paged(request, pins.exclude(pk=everyone.pk).order_by("-created_at"), 25)
    context = {
        "agent": agent,
        "pins": [everyone, *narrower],
        "page": narrower,
        "live": everyone.version,
        "blocks": pinned_blocks(everyone.version).items(),
        "has_suites": Suite.objects.visible_to(actor).exists(),
    }
    return render(request, "agents/detail.html", context)


@page()
def history(request: HttpRequest, actor: Actor, name: str) -> HttpResponse:
    agent = Agent.objects.find(actor, name=name)
    own_pin = LivePin.objects.filter(agent=agent, scope_key=OuterRef("scope_key"))
    rows = history_of(actor).filter(agent=agent)
    rows = rows.annotate(
        pin_id=Subquery(own_pin.values("pk")),
        is_live=Exists(own_pin.filter(version=OuterRef("to_version"))),
        is_latest=Exists(own_pin.filter(promotion=OuterRef("pk"))),
    )
    return render(request, "agents/history.html", {"agent": agent, "page": paged(request, rows, 25)})


@page()
def version_page(request: HttpRequest, actor: Actor, name: str, number: str) -> HttpResponse:
    version = find_version(actor, Agent.objects.find(actor, name=name), number)
    context = {"agent": version.agent, "live": version, "blocks": pinned_blocks(version).items()}
    return render(request, "agents/version.html", context)


@contextmanager
def _unmoved(actor: Actor, name: str, pk: UUID) -> Iterator[LivePin]:
    """A pin is replaced when it moves, so two clicks on one page cannot go back twice."""
    agent = Agent.objects.find(actor, name=name)
    with locked(actor.tenant_id):
        pins = LivePin.objects.related("agent", "scope_org", "scope_project").visible_to(actor)
        if (pin := pins.filter(agent=agent, pk=pk).first()) is None:
            raise StaleReview("What is live there changed after the page was loaded, so nothing was done.")
        yield pin


def _moved(request: HttpRequest, pin: LivePin) -> HttpResponse:
    messages.success(request, f"{pin.scope_label} now gets {serving(pin.agent, pin.scope)}.")
    return redirect("agent", pin.agent.name)


@page(Role.REVIEWER, ["POST"])
def roll_back(request: HttpRequest, actor: Actor, name: str, pk: UUID) -> HttpResponse:
    with _unmoved(actor, name, pk) as pin:
        to = find_version(actor, pin.agent, number) if (number := request.POST.get("to")) else None
        rollback.roll_back(actor, pin.agent, pin.scope, to, checked(NoteForm(request.POST))["note"])
    return _moved(request, pin)


@page(Role.REVIEWER, ["POST"])
def unpin(request: HttpRequest, actor: Actor, name: str, pk: UUID) -> HttpResponse:
    with _unmoved(actor, name, pk) as pin:
        rollback.unpin(actor, pin.agent, pin.scope, checked(NoteForm(request.POST))["note"])
    return _moved(request, pin)


urlpatterns = [
    path("agents/", index, name="agents"),
    path("agents/new", create, name="agent-add"),
    path("agents/<str:name>/", detail, name="agent"),
    path("agents/<str:name>/history", history, name="agent-history"),
    path("agents/<str:name>/versions/<str:number>", version_page, name="agent-version"),
    path("agents/<str:name>/pins/<uuid:pk>/roll-back", roll_back, name="pin-roll-back"),
    path("agents/<str:name>/pins/<uuid:pk>/unpin", unpin, name="pin-remove"),
]
