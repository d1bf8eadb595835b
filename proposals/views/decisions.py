"""Deciding, rolling back and commenting, for a proposal of any kind."""

from typing import NamedTuple
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from accounts.views.forms import NoteForm, checked
from accounts.views.pages import local_url, page
from core.actors import Actor, Role
from core.errors import BadInput, PawlError, StaleReview
from proposals.models import Proposal
from proposals.services import outcomes, records, review, stale

MOST_AT_ONCE = 100

_DONE = {
    "approve": "Approved.",
    "reject": "Rejected.",
    "quarantine": "Quarantined.",
    "escalate": "Escalated.",
    "withdraw": "Withdrawn.",
}


class DecisionForm(NoteForm):
    decision = forms.ChoiceField(choices=[(name, name) for name in _DONE])


class SeenForm(forms.Form):
    """The request as the page showed it, so that a decision cannot land on a newer one."""

    proposal = forms.UUIDField()
    approval = forms.UUIDField()


class Outcome(NamedTuple):
    proposal: Proposal | None
    worked: bool
    message: str


def _decide(actor: Actor, proposal: Proposal, approval_id: UUID, decision: str, note: str) -> str:
    quarantine = decision == "quarantine"
    if quarantine and proposal.family != "memory":
        raise BadInput("Only a memory can be quarantined.")
    made = "reject" if quarantine else decision
    review.decide(actor, proposal, made, note, approval_id=approval_id, quarantine=quarantine)  # type: ignore[arg-type]
    if proposal.closed_as == Proposal.Closed.SUPERSEDED:
        raise StaleReview(f"Nothing was applied. {proposal.closed_reason}")
    return "Approved, and now in effect." if proposal.applied_at else _DONE[decision]


@page(Role.MEMBER, ["POST"])
def decide(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    proposal = Proposal.objects.find(actor, pk=pk)
    seen = checked(SeenForm({"proposal": pk, "approval": request.POST.get("approval")}))
    messages.success(request, _decide(actor, proposal, seen["approval"], **checked(DecisionForm(request.POST))))
    return redirect("proposal", pk)


@page(Role.REVIEWER, ["POST"])
def decide_many(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Each is decided on its own, so one refusal holds up no other."""
    asked, chosen = checked(DecisionForm(request.POST)), list(dict.fromkeys(request.POST.getlist("chosen")))
    if not 0 < len(chosen) <= MOST_AT_ONCE:
        raise BadInput(f"Select 1 to {MOST_AT_ONCE} proposals.")
    seen = [checked(SeenForm(dict(zip(("proposal", "approval"), pair.split(":"), strict=False)))) for pair in chosen]
    results = []
    for ids in seen:
        proposal = None
        try:
            proposal = Proposal.objects.find(actor, pk=ids["proposal"])
            results.append(Outcome(proposal, True, _decide(actor, proposal, ids["approval"], **asked)))
        except PawlError as error:
            results.append(Outcome(proposal, False, error.message))
    back = local_url(request, request.POST.get("next")) or "/"
    if len(results) == 1 and results[0].worked:
        messages.success(request, f"{results[0].proposal}: {results[0].message}")
        return redirect(back)
    context = {"results": results, "worked": sum(result.worked for result in results), "back": back}
    return render(request, "proposals/decided.html", context)


@page(Role.REVIEWER, ["POST"])
def roll_back(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    outcomes.roll_back(actor, Proposal.objects.find(actor, pk=pk), checked(NoteForm(request.POST))["note"])
    messages.success(request, "Rolled back.")
    return redirect("proposal", pk)


@page(Role.MEMBER, ["POST"])
def supersede(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    stale.supersede(actor, Proposal.objects.find(actor, pk=pk))
    return redirect("proposal", pk)


@page(Role.MEMBER, ["POST"])
def comment(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    records.comment(actor, Proposal.objects.find(actor, pk=pk), request.POST.get("text", ""))
    return redirect(f"{reverse('proposal', args=[pk])}#comment")


urlpatterns = [
    path("proposals/decide", decide_many, name="proposals-decide"),
    path("proposals/<uuid:pk>/decide", decide, name="proposal-decide"),
    path("proposals/<uuid:pk>/roll-back", roll_back, name="proposal-roll-back"),
    path("proposals/<uuid:pk>/supersede", supersede, name="proposal-supersede"),
    path("proposals/<uuid:pk>/comment", comment, name="proposal-comment"),
]
