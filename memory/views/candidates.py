"""The steps of a candidate that only memory has. Its page is the common review page."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from accounts.views.forms import form_page, posted, refusals_in
from accounts.views.pages import page
from core.actors import Actor, Role
from core.errors import BadInput, StaleReview
from core.shapes import parse
from memory.models import Namespace
from memory.services import advancing, erasure, evaluating, proposing, reviewing
from memory.specs import Because, PromotionSpec
from memory.views.forms import CandidateForm


def reason_in(request: HttpRequest) -> str:
    return parse({"reason": request.POST.get("note", "")}, Because).reason


@page(Role.MEMBER, ["GET", "POST"])
def propose(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    namespace = Namespace.objects.find(actor, pk=pk)
    form = CandidateForm(posted(request), initial={"stable_key": request.GET.get("key")})
    if form.is_valid():
        with refusals_in(form):
            return redirect("proposal", proposing.propose(actor, form.spec(namespace)).pk)
    lede = f"It is screened, evaluated and reviewed before anything in {namespace} changes."
    return form_page(request, form, title="Propose a memory", lede=lede, submit="Propose")


@page(Role.MEMBER, ["POST"])
def step(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    match request.POST.get("step"):
        case "screen":
            advancing.screen(actor, pk)
        case "evaluate":
            evaluating.evaluate(actor, pk)
        case "promote":
            _promote(request, actor, pk)
        case "withdraw":
            reviewing.withdraw(actor, pk, reason_in(request))
        case "release":
            advancing.release(actor, pk, reason_in(request))
        case "erase":
            erasure.erase_candidate(actor, pk, reason_in(request))
        case _:
            raise BadInput("There is no such step.")
    return redirect("proposal", pk)


def _promote(request: HttpRequest, actor: Actor, pk: UUID) -> None:
    key = request.POST.get("replace") or request.POST.get("key", "").strip() or None
    fields = {"reviewId": request.POST.get("review"), "stableKey": key, "reason": "Promoted in the console."}
    spec = parse(fields, PromotionSpec)
    reviewing.rehearse(actor, pk, spec)
    outcome = reviewing.promote(actor, pk, spec)
    if isinstance(outcome, StaleReview):
        raise outcome
    messages.success(request, f"Live in revision {outcome.since}.")


urlpatterns = [
    path("memory/<uuid:pk>/propose", propose, name="memory-propose"),
    path("memory/candidates/<uuid:pk>/step", step, name="memory-step"),
]
