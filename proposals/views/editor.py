"""Editing a live prompt or settings block, trying the edit, and proposing it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from accounts.scopes import Scope, TenantScope
from accounts.views.forms import (
    JsonObjectField,
    RowField,
    as_json,
    checked,
    form_page,
    offer,
    posted,
    prompt_field,
    refusals_in,
)
from accounts.views.pages import page
from accounts.views.scope_form import ScopeForm
from core.actors import Actor, Role
from core.errors import BadInput, NotFound, PawlError, StaleReview
from core.shapes import parse, plain
from core.text import load_json
from evaluations.options import ComparisonOptions, Overrides, PromptOverride
from evaluations.services.asking import Question, ask_agent
from promotions.models import LivePin
from promotions.services.live import serving
from proposals.kinds import Change
from proposals.models import Proposal
from proposals.services import blocks
from proposals.views.block_steps import suites_of
from proposals.views.diffs import diffs_of
from registry.models import Agent, AgentVersion, BlockVersion
from registry.services.agents import find_version, pinned_blocks

TRY_SECONDS = 20


@dataclass(frozen=True)
class Base:
    """The block as one agent version pins it."""

    version: AgentVersion
    pinned: BlockVersion

    @classmethod
    def of(cls, version: AgentVersion, name: str) -> "Base":
        if (pinned := pinned_blocks(version).get(name)) is None:
            raise NotFound("block")
        return cls(version, pinned)

    @property
    def key(self) -> str:
        return "template" if self.pinned.block.kind == "prompt" else "values"

    @property
    def content(self) -> Any:
        return self.pinned.content[self.key]

    def field(self) -> forms.Field:
        return prompt_field(16) if self.key == "template" else JsonObjectField(label="Settings", rows=14)

    def edited(self, typed: Any) -> Any:
        """A browser rewrites every line end, which is no edit."""
        if self.key == "values":
            return typed
        if typed == self.content.replace("\r\n", "\n").replace("\r", "\n"):
            return self.content
        return typed.replace("\n", "\r\n") if 0 < self.content.count("\r\n") == self.content.count("\n") else typed


class ProposeForm(ScopeForm):
    from_version = forms.CharField(widget=forms.HiddenInput)
    hypothesis = forms.CharField(label="Why should it be better?", max_length=2000, widget=forms.Textarea({"rows": 3}))
    suite = RowField(label="Evaluate on", required=False, empty_label="Not yet", to_field_name="name")


def _posted_base(request: HttpRequest, actor: Actor, agent: Agent, block: str) -> Base:
    return Base.of(find_version(actor, agent, request.POST.get("from_version", "")), block)


def _start(request: HttpRequest, actor: Actor, agent: Agent, block: str) -> tuple[Base, dict[str, Any]]:
    """What is live for everyone; or for the scope of `?pin=`; or a copy of `?proposal=` on what is live for it."""
    scope: Scope = TenantScope()
    copied = None
    if pk := request.GET.get("proposal"):
        copied = Proposal.objects.find(actor, pk=pk, agent=agent, block_change__from_block__block__name=block)
        scope = copied.scope
    elif pk := request.GET.get("pin"):
        scope = LivePin.objects.find(actor, pk=pk, agent=agent).scope
    base = Base.of(serving(agent, scope), block)
    content = base.content
    if copied and copied.block_change.from_block_id == base.pinned.pk:
        content = copied.payload["content"][base.key]
    elif copied:
        messages.warning(request, "This block has changed since that proposal, so you start from what is live now.")
    return base, {
        **ScopeForm.initial_for(scope),
        "from_version": base.version.version,
        "content": content if base.key == "template" else as_json(content),
        "hypothesis": copied.reasoning if copied else "",
        "suite": suites_of(actor).order_by("-latest__created_at").values_list("name", flat=True).first(),
    }


@page(Role.MEMBER, ["GET", "POST"])
def edit(request: HttpRequest, actor: Actor, name: str, block: str) -> HttpResponse:
    agent = Agent.objects.related("runner").find(actor, name=name)
    is_post = request.method == "POST"
    base, initial = (
        (_posted_base(request, actor, agent, block), {}) if is_post else _start(request, actor, agent, block)
    )
    form = ProposeForm(actor, posted(request), initial=initial)
    form.fields["content"] = base.field()
    offer(form, suite=suites_of(actor))
    if form.is_valid():
        with refusals_in(form):
            proposal, is_new = blocks.propose(actor, _draft(base, form.cleaned_data))
            if not is_new:
                messages.info(request, "The same change was proposed before. This is it.")
            elif suite := form.cleaned_data["suite"]:
                try:
                    blocks.evaluate(actor, proposal, suite.latest, ComparisonOptions())
                except PawlError as error:
                    messages.error(request, f"It is proposed, but not evaluated. {error.message}")
            return redirect("proposal", proposal.pk)
    return form_page(request, form, "proposals/editor.html", agent=agent, base=base)


def _draft(base: Base, given: dict[str, Any]) -> blocks.BlockDraft:
    block, live = base.pinned.block, serving(base.version.agent, given["scope"])
    if pinned_blocks(live).get(block.name) != base.pinned:
        raise StaleReview(
            f"You started from {base.version}, but that scope gets {live}, where {block} differs. "
            "Start from that scope on the agent's page, so that nothing live there is undone."
        )
    content = base.edited(given["content"])
    if as_json(content) == as_json(base.content):
        raise BadInput("Nothing has changed: this is what is live.")
    draft = {
        "agentId": live.agent.name,
        "fromVersion": live.version,
        "scope": plain(given["scope"]),
        "tier": f"{block.kind}-block",
        "change": {"blockId": block.name, "content": {base.key: content}},
        "hypothesis": given["hypothesis"],
    }
    return parse(draft, blocks.BlockDraft)


@page(Role.MEMBER, ["POST"])
def try_edit(request: HttpRequest, actor: Actor, name: str, block: str) -> HttpResponse:
    """The difference so far and, given an input, both versions' answers to it. No answer is stored."""
    base = _posted_base(request, actor, Agent.objects.find(actor, name=name), block)
    form = forms.Form(request.POST)
    form.fields["content"] = base.field()
    context: dict[str, Any] = {}
    try:
        content = base.edited(checked(form)["content"])
        if base.key == "template":
            shape, overrides = (
                Change(block, "text", base.content, content),
                Overrides(prompts={block: PromptOverride(content)}),
            )
        else:
            shape, overrides = Change(block, "settings", base.content, content), Overrides(settings={block: content})
        context["diff"] = diffs_of([shape])[0]
        if typed := request.POST.get("input", ""):
            asked = [Question(_as_input(typed))]
            context["current"] = ask_agent(base.version, asked, patience=TRY_SECONDS)
            context["candidate"] = ask_agent(base.version, asked, overrides=overrides, patience=TRY_SECONDS)
    except PawlError as error:
        context["error"] = error.message
    return render(request, "proposals/tried.html", context)


def _as_input(typed: str) -> Any:
    with suppress(BadInput):
        if isinstance(loaded := load_json(typed), dict | list):
            return loaded
    return typed


urlpatterns = [
    path("agents/<str:name>/edit/<str:block>", edit, name="block-edit"),
    path("agents/<str:name>/try/<str:block>", try_edit, name="block-try"),
]
