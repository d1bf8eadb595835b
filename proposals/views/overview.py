from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from accounts.views.pages import page
from core.actors import Actor
from evaluations.models import EvalRun, Suite
from promotions.views.agents import history_of
from proposals import board
from proposals.models import Proposal
from proposals.views.rows import rows_of
from registry.models import Agent, Runner

SHOWN = 6


@page()
def overview(request: HttpRequest, actor: Actor) -> HttpResponse:
    proposals, waiting = Proposal.objects.visible_to(actor), board.waiting_for(actor)
    unfinished = EvalRun.unscoped.filter(status__in=EvalRun.UNFINISHED)
    evaluating = proposals.filter(eval_run__in=unfinished).order_by("-created_at")
    context = {
        "counts": board.status_counts(actor),
        "waiting_count": waiting.count(),
        "waiting": rows_of(waiting.order_by("expires_at").values_list("pk", flat=True)[:SHOWN]),
        "evaluating": rows_of(evaluating.values_list("pk", flat=True)[:SHOWN]),
        "history": history_of(actor)[:SHOWN],
        "first_agent": Agent.objects.visible_to(actor).order_by("created_at").first(),
        "has_runner": Runner.objects.visible_to(actor).exists(),
        "has_suite": Suite.objects.visible_to(actor).exists(),
        "has_proposal": proposals.exists(),
    }
    return render(request, "proposals/overview.html", context)


urlpatterns = [path("overview/", overview, name="overview")]
