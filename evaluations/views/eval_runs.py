"""One comparison, and what can be done with it while it runs."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from accounts.views.forms import checked
from accounts.views.pages import go_back, page
from core.actors import Actor, Role
from evaluations.models import EvalRun
from evaluations.services import comparisons
from evaluations.views.verdicts import comparison_context
from proposals.models import Proposal


class ResumeForm(forms.Form):
    max_cost_usd = forms.FloatField(label="Spending limit", required=False, min_value=0.01, max_value=1e6)


def _find(actor: Actor, pk: UUID) -> EvalRun:
    runs = EvalRun.objects.related("suite_version__suite", "candidate__agent", "current__agent")
    return runs.find(actor, pk=pk, kind=EvalRun.JUDGED)


@page()
def eval_run(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    run = _find(actor, pk)
    proposal = Proposal.objects.visible_to(actor).filter(block_change__candidate=run.candidate_id).first()
    return render(
        request,
        "evaluations/run.html",
        {**comparison_context(request, run), "source": None if run.plan.overrides else proposal},
    )


@page()
def progress(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    run = _find(actor, pk)
    if run.is_finished:
        return HttpResponse(headers={"HX-Refresh": "true"})
    return render(request, "evaluations/progress.html", {"run": run})


@page(Role.MEMBER, ["POST"])
def cancel(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    comparisons.cancel(actor, _find(actor, pk))
    messages.success(request, "The evaluation is cancelled.")
    return go_back(request)


@page(Role.MEMBER, ["POST"])
def resume(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    comparisons.resume(actor, _find(actor, pk), **checked(ResumeForm(request.POST)))
    return go_back(request)


urlpatterns = [
    path("evaluations/<uuid:pk>", eval_run, name="eval-run"),
    path("evaluations/<uuid:pk>/progress", progress, name="eval-run-progress"),
    path("evaluations/<uuid:pk>/cancel", cancel, name="eval-run-cancel"),
    path("evaluations/<uuid:pk>/resume", resume, name="eval-run-resume"),
]
