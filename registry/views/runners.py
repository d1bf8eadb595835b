"""Providers, and how each agent is replayed."""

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
from core.actors import Actor, Role
from core.errors import BadInput
from core.shapes import parse
from core.signing import WebhookSecret
from registry.models import Agent, Provider, Runner
from registry.services.runners import save_provider, save_runner
from registry.specs import HttpRunnerSpec, ModelRunnerSpec, ProviderSpec, RunnerSpec


def _secret_input() -> forms.PasswordInput:
    return forms.PasswordInput({"autocomplete": "new-password"})


class ProviderForm(forms.Form):
    """Its fields are named as in the API."""

    id = IdentifierField()
    kind = forms.ChoiceField(choices=[("openai", "OpenAI, or a compatible server"), ("anthropic", "Anthropic")])
    baseUrl = forms.CharField(
        label="Base URL (optional)", required=False, max_length=2000, help_text="Empty for the provider's own address."
    )
    apiKey = forms.CharField(
        label="API key",
        required=False,
        widget=_secret_input(),
        help_text="Stored encrypted and never shown. Left empty, a stored key stays unless the kind or URL changes.",
    )
    prices = JsonObjectField(
        label="Prices (optional)",
        required=False,
        rows=3,
        help_text='Dollars per million tokens, for models that Pawl has no price for: {"my-model": {"input": 0.2, '
        '"output": 0.8}}',
    )
    concurrency = forms.IntegerField(label="Calls at once", initial=32, min_value=1, max_value=1024)


class RunnerForm(forms.Form):
    kind = forms.ChoiceField(
        label="Pawl gets an answer by",
        choices=[("http", "Calling my agent over HTTP"), ("model", "Sending the prompt to a model")],
        initial="http",
        widget=forms.RadioSelect,
    )
    url = forms.CharField(
        label="URL",
        required=False,
        max_length=2000,
        help_text='Pawl posts the input, instructions and settings there, and expects {"output": …}.',
    )
    secret = forms.CharField(
        label="Signing secret (optional)",
        required=False,
        widget=_secret_input(),
        help_text="Set one to check that calls come from Pawl. Left empty, a stored one stays.",
    )
    provider = RowField(required=False)
    model = forms.CharField(required=False, max_length=200)
    concurrency = forms.IntegerField(label="Calls at once", initial=8, min_value=1, max_value=1024)

    def clean_secret(self) -> str | None:
        try:
            return parse(secret, WebhookSecret) if (secret := self.cleaned_data["secret"]) else None
        except BadInput as error:
            raise forms.ValidationError("Write whsec_ and at least 24 random bytes in base64.") from error

    def clean(self) -> dict[str, Any]:
        for name in ["url"] if self.cleaned_data.get("kind") == "http" else ["provider", "model"]:
            if not (self.cleaned_data.get(name) or name in self.errors):
                self.add_error(name, "This kind of runner needs it.")
        return self.cleaned_data

    def spec(self) -> RunnerSpec:
        given = self.cleaned_data
        if given["kind"] == "http":
            return HttpRunnerSpec(given["url"], given["concurrency"], given["secret"])
        return ModelRunnerSpec(given["provider"].name, given["model"], given["concurrency"])


@page(Role.ADMIN)
def providers(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_tenant_admin()
    return render(request, "settings/providers.html", {"page": paged(request, Provider.objects.order_by("name"))})


@page(Role.ADMIN, ["GET", "POST"])
def provider(request: HttpRequest, actor: Actor, name: str = "") -> HttpResponse:
    actor.require_tenant_admin()
    form = ProviderForm(posted(request))
    if name:
        saved = Provider.objects.find(actor, name=name)
        form.fields["id"].disabled = True
        form.initial = {"id": name, "kind": saved.kind, "baseUrl": saved.base_url, "concurrency": saved.concurrency}
        form.initial["prices"] = as_json(saved.prices) if saved.prices else ""
    if form.is_valid():
        with refusals_in(form):
            spec = parse({key: value for key, value in form.cleaned_data.items() if value}, ProviderSpec)
            messages.success(request, f"Saved {save_provider(actor, spec, replace=bool(name))}.")
            return redirect("providers")
    return form_page(request, form, title=f"Provider {name}" if name else "New provider", back=reverse("providers"))


@page(Role.ADMIN, ["GET", "POST"])
def runner(request: HttpRequest, actor: Actor, name: str) -> HttpResponse:
    agent = Agent.objects.find(actor, name=name)
    saved = Runner.objects.filter(agent=agent).values("kind", "url", "provider", "model", "concurrency").first()
    form = RunnerForm(posted(request), initial=dict(saved or {}))
    offer(form, provider=Provider.objects.order_by("name"))
    if form.is_valid():
        with refusals_in(form):
            save_runner(actor, agent, form.spec())
            messages.success(request, "The runner is saved.")
            return redirect("agent", name)
    return form_page(request, form, "agents/runner.html", agent=agent)


urlpatterns = [
    path("settings/providers/", providers, name="providers"),
    path("settings/providers/new", provider, name="provider-add"),
    path("settings/providers/<str:name>/", provider, name="provider-edit"),
    path("agents/<str:name>/runner", runner, name="runner"),
]
