"""The review page, for a proposal of any kind."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from accounts.views.pages import page
from core.actors import Actor
from evaluations.models import EvalRun
from evaluations.views.verdicts import comparison_context
from promotions.services.approvals import Decision
from proposals import board
from proposals.kinds import kind_of
from proposals.models import Proposal
from proposals.services import outcomes, review
from proposals.views.block_steps import block_context
from proposals.views.diffs import diffs_of
from proposals.views.rows import Row, standing
from proposals.views.timeline import timeline_of

LINES_AT_FIRST = 1500
DECISIONS: tuple[Decision, ...] = ("approve", "reject", "escalate", "withdraw")


@page()
def review_page(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    related = ("agent", "approval", "promotion", "scope_org", "scope_project", "eval_run__suite_version__suite")
    proposal = Proposal.objects.related(*related).annotate(standing=standing()).find(actor, pk=pk)
    row, kind = Row(proposal, proposal.standing), kind_of(proposal)
    context = {
        "proposal": proposal,
        "row": row,
        "diffs": diffs_of(kind.changes(proposal)),
        "most_lines": None if "whole" in request.GET else LINES_AT_FIRST,
        "timeline": timeline_of(proposal),
        "checks": proposal.promotion.checks if proposal.promotion else [],
        "kind_template": kind.review_template,
        **_decision_context(actor, row),
    }
    if run := row.comparison:
        # The cases belong to the test set, which may be in a project that the reader is kept out of.
        is_readable = EvalRun.objects.visible_to(actor).filter(pk=run.pk).exists()
        context |= comparison_context(request, run) | {"hides_cases": not is_readable}
    if proposal.family == "block":
        context |= block_context(actor, row)
    return render(request, "proposals/review.html", {**kind.review_context(actor, proposal), **context})


def _decision_context(actor: Actor, row: Row) -> dict[str, Any]:
    proposal = row.proposal
    if row.is_open:
        refusals = {decision: review.refusal(actor, proposal, decision) for decision in DECISIONS}
        return {"refusals": refusals, "moved": outcomes.what_moved(proposal)}
    waiting = board.waiting_for(actor).order_by("expires_at")
    return {
        "rollback_refusal": outcomes.rollback_refusal(actor, proposal),
        "next_id": waiting.values_list("pk", flat=True).first(),
    }


urlpatterns = [path("proposals/<uuid:pk>", review_page, name="proposal")]
