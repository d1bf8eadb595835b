"""The inbox of what has asked for a decision, and the list of every proposal."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from accounts.views.pages import page, paged
from accounts.views.widgets import LongSelect
from core.actors import Actor
from core.errors import BadInput
from core.shapes import parse
from proposals import board
from proposals.models import Proposal
from proposals.services.records import folded
from proposals.status import BLOCK_STATUSES
from proposals.views.rows import kind_label, rows_of, with_standing
from registry.models import Agent

PAGE_SIZE = 25
TABS = ("pending", "approved", "applied", "rejected", "expired")
STANDINGS = (*BLOCK_STATUSES, "approved", "applied", "quarantined")
ORDERS = {
    "newest": ("Newest first", "created_at", "desc"),
    "oldest": ("Oldest first", "created_at", "asc"),
    "kind": ("By kind", "kind", "asc"),
    "status": ("By status", "status", "asc"),
    "reviewed": ("Last reviewed", "reviewed_at", "desc"),
    "applied": ("Last applied", "applied_at", "desc"),
}


def _query(request: HttpRequest) -> board.BoardQuery:
    given = request.GET
    if (order := ORDERS.get(given.get("order") or "newest")) is None:
        raise BadInput(f"`order` is one of {', '.join(ORDERS)}.")
    status, number = given.get("status") or "pending", given.get("page", "")
    fields = {
        **{name: given.get(name, "") for name in ("kind", "source", "q")},
        "status": "" if status == "all" else status,
        "needs_me": bool(given.get("needs_me")),
        "sort": order[1],
        "dir": order[2],
        "limit": PAGE_SIZE,
        "offset": max(int(number[:12]) - 1, 0) * PAGE_SIZE if number.isdecimal() else 0,
    }
    return parse(fields, board.BoardQuery)


@page()
def inbox(request: HttpRequest, actor: Actor) -> HttpResponse:
    query = _query(request)
    found = board.page(actor, query)
    numbered = Paginator(range(found.total), PAGE_SIZE).get_page(query.offset // PAGE_SIZE + 1)
    if query.offset >= found.total > 0:
        # Deciding all that was on the last page leaves its address pointing past the end.
        query.offset = numbered.start_index() - 1
        found = board.page(actor, query)
    rows = rows_of(found.rows.values_list("pk", flat=True))
    facets = board.facets(actor, query.status)
    decidable = board.waiting_for(actor).filter(pk__in=[row.proposal.pk for row in rows])
    context = {
        "query": query,
        "rows": rows,
        "page": numbered,
        "decidable": set(decidable.values_list("pk", flat=True)),
        "tabs": [*((tab, facets.status_counts[tab]) for tab in TABS), ("all", sum(facets.status_counts.values()))],
        "tab": query.status or "all",
        "kinds": [(kind, kind_label(kind)) for kind in sorted({*board.kinds(actor), query.kind} - {""})],
        "sources": sorted({*facets.sources, query.source} - {""}),
        "orders": [(name, label) for name, (label, *_) in ORDERS.items()],
        "is_filtered": bool(query.q or query.kind or query.source or query.needs_me),
        "has_agents": Agent.objects.visible_to(actor).exists(),
    }
    return render(request, "proposals/inbox.html", context)


@page()
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    found: QuerySet[Proposal] = Proposal.objects.visible_to(actor).order_by("-created_at", "-pk")
    if status := request.GET.get("status"):
        found = with_standing(found, status)
    if agent := request.GET.get("agent"):
        found = found.filter(agent__in=list(Agent.objects.filter(name=agent)))
    if text := request.GET.get("q"):
        found = found.filter(search_text__contains=folded(text))
    if request.GET.get("mine"):
        found = found.filter(author=actor.ref)
    ids = paged(request, found.values_list("pk", flat=True), PAGE_SIZE)
    agents = Agent.objects.visible_to(actor).order_by("name").values_list("name", flat=True)
    choice = LongSelect({"aria-label": "Agent"}, [("", "Any agent"), *((name, name) for name in agents)])
    context = {"page": ids, "rows": rows_of(ids), "statuses": STANDINGS, "agent_choice": choice.render("agent", agent)}
    return render(request, "proposals/index.html", context)


urlpatterns = [path("", inbox, name="inbox"), path("proposals/", index, name="proposals")]
