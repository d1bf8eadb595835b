"""The buttons of an action's delivery, on its review page."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse

from accounts.views.pages import go_to, local_url, page
from core.actors import Actor, Role
from proposals.actions import delivery
from proposals.models import Proposal


def _done(request: HttpRequest, pk: UUID, message: str) -> HttpResponse:
    messages.success(request, message)
    return go_to(request, local_url(request, request.headers.get("Referer")) or reverse("proposal", args=[pk]))


@page(Role.REVIEWER, methods=["POST"])
def retry(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    delivery.retry(actor, Proposal.objects.find(actor, pk=pk))
    return _done(request, pk, "Sending it to the executor again.")


@page(Role.REVIEWER, methods=["POST"])
def cancel(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    delivery.cancel(actor, Proposal.objects.find(actor, pk=pk))
    return _done(request, pk, "Cancelled. It will not be sent.")


urlpatterns = [
    path("proposals/<uuid:pk>/delivery/retry/", retry, name="action-retry"),
    path("proposals/<uuid:pk>/delivery/cancel/", cancel, name="action-cancel"),
]
