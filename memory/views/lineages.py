from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from accounts.views.pages import page, paged
from core.actors import Actor, Role
from memory.api.memories import explain
from memory.models import Lineage, MemoryVersion
from memory.services import erasure, history
from memory.services.receipts import reads_of
from memory.views.candidates import reason_in


@page()
def lineage_page(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    lineage = Lineage.objects.related("namespace").find(actor, pk=pk)
    versions = lineage.versions.select_related("candidate").prefetch_related("revisions").order_by("-version")
    shown, active = paged(request, versions), history.active_version(lineage)
    rows = [(version, not history.why_not_restorable(version, active)) for version in shown]
    return render(request, "memory/lineage.html", {"lineage": lineage, "page": shown, "rows": rows, "active": active})


@page(Role.REVIEWER, ["POST"])
def act(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    if "erase" in request.POST:
        erasure.erase_lineage(actor, pk, reason_in(request))
        messages.success(request, "Erased.")
    elif "retire" in request.POST:
        history.retire(actor, pk, reason_in(request))
        messages.success(request, "Retired. Agents no longer recall it.")
    else:
        version = history.roll_back(actor, pk, request.POST.get("target"), reason_in(request))
        messages.success(request, f"Rolled back, as version {version.version} in revision {version.since}.")
    return redirect("lineage", pk)


@page()
def explain_page(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    version = MemoryVersion.objects.related("candidate", "lineage", "namespace").find(actor, pk=pk)
    reads = paged(request, reads_of(version).order_by("-created_at", "-pk"))
    context = {"version": version, "candidate": version.candidate, "why": explain(version), "page": reads}
    return render(request, "memory/explain.html", context)


urlpatterns = [
    path("memory/lineages/<uuid:pk>", lineage_page, name="lineage"),
    path("memory/lineages/<uuid:pk>/act", act, name="lineage-act"),
    path("memory/versions/<uuid:pk>", explain_page, name="memory-explain"),
]
