from typing import Any
from uuid import UUID

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from accounts.views.forms import form_page, posted, refusals_in
from accounts.views.pages import page, paged
from core.actors import Actor, Role
from core.errors import PawlError
from core.shapes import parse, plain
from memory.api.namespaces import present
from memory.models import MemoryVersion, Namespace
from memory.services import namespaces, search
from memory.specs import SearchSpec
from memory.states import count_active, in_states, with_state
from memory.views.forms import NamespaceForm, ScenarioForm

TABS = ("live", "candidates", "history", "scenarios")


@page()
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    shown = paged(request, Namespace.objects.related("project").visible_to(actor).order_by("name", "pk"))
    waiting = in_states(with_state(actor), "review_required", "approved")
    counts = [count_active(shown), dict(waiting.values_list("namespace").annotate(Count("pk")))]
    rows = [(namespace, *(count.get(namespace.pk, 0) for count in counts)) for namespace in shown]
    return render(request, "memory/index.html", {"page": shown, "rows": rows})


@page(methods=["GET", "POST"])
def detail(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    """A search is a POST, because it leaves a receipt."""
    namespace = Namespace.objects.find(actor, pk=pk)
    tab = request.GET.get("tab") if request.GET.get("tab") in TABS and request.method != "POST" else "live"
    context = {"namespace": namespace, "tab": tab, "tabs": TABS}
    if request.method == "POST":
        return render(request, "memory/namespace.html", context | _search(request, actor, namespace))
    rows: dict[Any, Any] = {
        "live": namespace.versions.filter(MemoryVersion.is_active())
        .select_related("candidate", "lineage")
        .order_by("-since"),
        "candidates": with_state(actor).filter(namespace=namespace).order_by("-created_at", "-pk"),
        "history": namespace.revisions.select_related("version__lineage").order_by("-number"),
        "scenarios": namespace.scenarios.order_by("created_at", "pk"),
    }
    return render(request, "memory/namespace.html", {**context, "page": paged(request, rows[tab])})


def _search(request: HttpRequest, actor: Actor, namespace: Namespace) -> dict[str, Any]:
    asked = {"query": request.POST.get("query", ""), "revision": request.POST.get("revision") or None}
    try:
        spec = parse({**asked, "namespaceId": namespace.pk, "purpose": search.CONSOLE}, SearchSpec, strict=False)
        found = search.find(actor, spec)
    except PawlError as error:
        return {"asked": asked, "refusal": error.message}
    search.leave_receipt(actor, spec, found)
    return {"asked": asked, "found": found}


@page(Role.ADMIN, ["GET", "POST"])
def edit(request: HttpRequest, actor: Actor, pk: UUID | None = None) -> HttpResponse:
    current: dict[str, Any] = plain(present(Namespace.objects.find(actor, pk=pk))) if pk else {"autoAdvance": True}
    form = NamespaceForm(actor, posted(request), initial={**current, **(current.get("screener") or {})})
    if form.is_valid():
        with refusals_in(form):
            return redirect("namespace", namespaces.save_namespace(actor, form.spec(), pk).pk)
    if pk:
        lede = "After a change, waiting candidates must be evaluated again."
        return form_page(request, form, title="Namespace settings", lede=lede, back=reverse("namespace", args=[pk]))
    lede = "Memories that are searched together, such as one product's or one customer's."
    return form_page(request, form, title="New namespace", lede=lede, submit="Create", back=reverse("memory"))


@page(Role.REVIEWER, ["GET", "POST"])
def add_scenario(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    namespace, form = Namespace.objects.find(actor, pk=pk), ScenarioForm(posted(request))
    if form.is_valid():
        with refusals_in(form):
            namespaces.add_scenario(actor, namespace, form.spec())
            return redirect(_scenarios_url(pk))
    lede = "A candidate that makes a passing scenario fail cannot be approved."
    return form_page(request, form, title="New scenario", lede=lede, submit="Add", back=_scenarios_url(pk))


@page(Role.ADMIN, ["POST"])
def remove_scenario(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    namespaces.remove_scenario(actor, Namespace.objects.find(actor, pk=pk), request.POST.get("scenario"))
    return redirect(_scenarios_url(pk))


def _scenarios_url(pk: UUID) -> str:
    return f"{reverse('namespace', args=[pk])}?tab=scenarios"


urlpatterns = [
    path("memory/", index, name="memory"),
    path("memory/new", edit, name="namespace-new"),
    path("memory/<uuid:pk>", detail, name="namespace"),
    path("memory/<uuid:pk>/settings", edit, name="namespace-settings"),
    path("memory/<uuid:pk>/scenarios/new", add_scenario, name="scenario-new"),
    path("memory/<uuid:pk>/scenarios/remove", remove_scenario, name="scenario-remove"),
]
