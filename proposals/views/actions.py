"""The buttons of an action's delivery, on its review page."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import path

from accounts.views.pages import go_back, page
from core.actors import Actor, Role
from proposals.actions import delivery
from proposals.models import Proposal


@page(Role.REVIEWER, methods=["POST"])
def retry(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    delivery.retry(actor, Proposal.objects.find(actor, pk=pk))
    messages.success(request, "Sending it to the executor again.")
    return go_back(request)


@page(Role.REVIEWER, methods=["POST"])
def cancel(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    delivery.cancel(actor, Proposal.objects.find(actor, pk=pk))
    messages.success(request, "Cancelled. It will not be sent.")
    return go_back(request)


urlpatterns = [
    path("proposals/<uuid:pk>/delivery/retry/", retry, name="action-retry"),
    path("proposals/<uuid:pk>/delivery/cancel/", cancel, name="action-cancel"),
]
