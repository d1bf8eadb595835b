"""The author's steps with a prompt or settings proposal: evaluate, rescore, request review, withdraw."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from accounts.views.forms import NoteForm, RowField, checked, offer
from accounts.views.pages import page
from core.actors import Actor, Role
from core.shapes import plain
from evaluations.models import Suite
from evaluations.options import DEFAULT_CAP_USD, ComparisonOptions
from evaluations.views.verdicts import verdict_of
from promotions.services.gating import Gate
from proposals.models import BlockChange, Proposal
from proposals.services import blocks, releases
from proposals.views.rows import Row

ATTEMPTS_SHOWN = 10
ATTEMPTS_COUNTED = 1000


class EvaluateForm(forms.Form):
    suite = RowField(label="Test set", to_field_name="name")
    rule = forms.ChoiceField(
        label="It must be", choices=[("better", "Better"), ("cheaper", "Cheaper, and about as good")]
    )
    repetitions = forms.IntegerField(
        initial=1, min_value=1, max_value=10, help_text="More than one steadies an agent whose answers vary."
    )
    max_cost_usd = forms.FloatField(
        label="Spending limit in dollars", initial=DEFAULT_CAP_USD, min_value=0.01, max_value=1e6
    )
    stop_early = forms.BooleanField(label="Stop once the verdict is settled", required=False)


def suites_of(actor: Actor) -> QuerySet[Suite]:
    return Suite.objects.related("latest__suite").visible_to(actor).order_by("name")


def block_context(actor: Actor, row: Row) -> dict[str, Any]:
    """For proposals/steps.html. Before a request is made, the checks are what the gate would say now."""
    proposal, run = row.proposal, row.comparison
    attempts = blocks.earlier_attempts(actor, proposal)
    context: dict[str, Any] = {
        "attempts": [(attempt, *verdict_of(attempt)) for attempt in attempts[:ATTEMPTS_SHOWN]],
        "attempt_count": attempts.order_by()[: ATTEMPTS_COUNTED + 1].count(),
        "attempts_counted": ATTEMPTS_COUNTED,
        "pass_id": proposal.block_change.drafter.get("passId"),
    }
    if row.status not in blocks.WITHDRAWABLE:
        return context
    change = BlockChange.objects.related("from_version__agent", "candidate__agent").get(proposal=proposal)
    gate = Gate.of(change.from_version.agent, proposal.scope)
    ruling = gate.rule(change.candidate or change.from_version, run, built_on=change.from_version)
    form = EvaluateForm(initial={"suite": run.suite_version.suite.name if run and run.suite_version else None})
    offer(form, suite=suites_of(actor))
    return context | {
        "has_steps": True,
        "can_evaluate": row.status in blocks.EVALUABLE,
        "has_suites": suites_of(actor).exists(),
        "evaluate_form": form,
        "ruling": ruling,
        "checks": plain(ruling.checks),
        "is_built_on_live": gate.live == change.from_version,
    }


def _find(actor: Actor, pk: UUID) -> Proposal:
    return Proposal.objects.find(actor, pk=pk, family="block")


@page(Role.MEMBER, ["POST"])
def evaluate(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    proposal, form = _find(actor, pk), EvaluateForm(request.POST)
    offer(form, suite=suites_of(actor))
    options = checked(form)
    blocks.evaluate(actor, proposal, options.pop("suite").latest, ComparisonOptions(**options))
    return redirect("proposal", pk)


@page(Role.MEMBER, ["POST"])
def rescore(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    blocks.rescore(actor, _find(actor, pk))
    return redirect("proposal", pk)


@page(Role.MEMBER, ["POST"])
def request_review(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    proposal, note = _find(actor, pk), checked(NoteForm(request.POST))["note"]
    promotion = blocks.request_review(actor, proposal, note, without_evidence="without_evidence" in request.POST)
    if failure := releases.gate_failure(promotion):
        raise failure
    messages.success(
        request, "Review requested." if promotion.approval_id else "It is live: the policy needs no review."
    )
    return redirect("proposal", pk)


@page(Role.MEMBER, ["POST"])
def withdraw(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    blocks.withdraw(actor, _find(actor, pk), checked(NoteForm(request.POST))["note"])
    messages.success(request, "Withdrawn.")
    return redirect("proposal", pk)


urlpatterns = [
    path("proposals/<uuid:pk>/evaluate", evaluate, name="proposal-evaluate"),
    path("proposals/<uuid:pk>/rescore", rescore, name="proposal-rescore"),
    path("proposals/<uuid:pk>/request", request_review, name="proposal-request"),
    path("proposals/<uuid:pk>/withdraw", withdraw, name="proposal-withdraw"),
]
