"""Gate policies: everyone reads them, and a tenant's admin writes them."""

from copy import deepcopy
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from accounts.views.forms import (
    IdentifierField,
    JsonObjectField,
    RowField,
    as_json,
    form_page,
    offer,
    posted,
    refusals_in,
)
from accounts.views.pages import page, paged
from accounts.views.scope_form import ScopeForm
from core.actors import Actor, Role
from core.errors import StaleReview
from core.shapes import parse, plain
from promotions.gate.policy import PolicySpec
from promotions.models import GatePolicy
from promotions.services.policies import PolicyDraft, publish_policy
from registry.models import Agent
from registry.versions import next_patch

# Where each field's value stands in a policy's spec. Whatever else a spec holds is edited as JSON.
_PLACES = {
    "role": ("approvals", "role"),
    "suite": ("comparison", "suite"),
    "max_age": ("comparison", "maxAgeHours"),
    "min_cases": ("evidence", "minCases"),
}


class PolicyForm(ScopeForm):
    name = IdentifierField(label="Policy id")
    agent = RowField()
    version = forms.CharField(widget=forms.HiddenInput, initial="1.0.0")
    role = forms.ChoiceField(
        label="Who must approve",
        required=False,
        choices=[("", "Any reviewer"), ("senior", "A senior"), ("admin", "An admin")],
    )
    suite = forms.CharField(label="Test set that must be used (optional)", required=False, max_length=128)
    min_cases = forms.IntegerField(label="Fewest judged cases (optional)", required=False, min_value=1, max_value=10**9)
    max_age = forms.FloatField(label="Oldest evaluation, in hours (optional)", required=False, min_value=0.01)
    waive = forms.MultipleChoiceField(
        label="Waive",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        choices=[
            ("verdict", "The verdict: a change need not be shown to be better"),
            ("approval", "The approval: a change goes live without review"),
        ],
    )
    others = JsonObjectField(
        label="Other rules (optional)",
        required=False,
        rows=4,
        help_text='As in the API, such as {"metrics": [{"name": "weightedYesShare", "minCandidate": 0.9}]}.',
    )
    field_order = ["name", "agent"]

    def spec(self) -> PolicySpec:
        given = self.cleaned_data
        spec = plain(parse(given["others"] or {}, PolicySpec))
        for name, (rule, key) in _PLACES.items():
            if value := given[name]:
                spec.setdefault(rule, {})[key] = {"id": value} if name == "suite" else value
        return parse({**spec, **({"waive": given["waive"]} if given["waive"] else {})}, PolicySpec)


def _initial(policy: GatePolicy) -> dict[str, Any]:
    others = deepcopy(policy.in_force.spec)
    initial = {"name": policy.name, "agent": policy.agent_id, "version": next_patch(policy.in_force.version)}
    for name, (rule, key) in _PLACES.items():
        value = others.get(rule, {}).get(key)
        # A set's exact version and the `standard` role have no field, so they stay in the JSON.
        if value and value != "standard" and not (name == "suite" and "version" in value):
            initial[name] = value["id"] if name == "suite" else value
            others[rule].pop(key)
            others = {kept: content for kept, content in others.items() if content or kept != rule}
    initial["waive"] = others.pop("waive", [])
    return {**initial, **ScopeForm.initial_for(policy.scope), "others": as_json(others) if others else ""}


@page()
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    rows = GatePolicy.objects.related("agent", "latest", "scope_org", "scope_project").visible_to(actor)
    return render(request, "settings/policies.html", {"page": paged(request, rows.order_by("agent__name", "name"))})


@page(Role.ADMIN, ["GET", "POST"])
def edit(request: HttpRequest, actor: Actor, name: str = "") -> HttpResponse:
    actor.require_tenant_admin()
    initial = _initial(GatePolicy.objects.related("latest").find(actor, name=name)) if name else {}
    form = PolicyForm(actor, posted(request), initial=initial)
    offer(form, agent=Agent.objects.order_by("name"))
    for fixed in ("name", "agent", "place", "segments") if name else ():
        form.fields[fixed].disabled = True
    if form.is_valid():
        given = form.cleaned_data
        with refusals_in(form):
            if given["version"] != form["version"].initial:
                raise StaleReview("This policy changed after the page was loaded. Open it again.")
            draft = PolicyDraft(given["name"], given["version"], given["agent"].name, given["scope"], form.spec())
            messages.success(request, f"{publish_policy(actor, draft).in_force} is in force.")
            return redirect("policies")
    lede = "Publishing puts the open requests under this gate out of date, so they must be requested again."
    title = f"Gate policy {name}" if name else "New gate policy"
    return form_page(request, form, title=title, lede=lede, submit="Publish", back=reverse("policies"))


urlpatterns = [
    path("settings/policies/", index, name="policies"),
    path("settings/policies/new", edit, name="policy-add"),
    path("settings/policies/<str:name>/", edit, name="policy-edit"),
]
