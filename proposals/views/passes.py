"""The console's pages for improvement passes."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from accounts.views.forms import form_page, posted, refusals_in
from accounts.views.pages import go_to, is_htmx, page, paged
from core.actors import Actor, Role
from proposals.models.passes import ImprovementSchedule
from proposals.passes import lifecycle, schedules
from proposals.passes.planning import plan_pass
from proposals.passes.reading import readable_passes
from proposals.views.pass_forms import ScheduleForm, StartForm
from proposals.views.pass_plot import plot_of

FORM = "improvement/form.html"


@page()
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    context = {
        "page": paged(request, readable_passes(actor).order_by("-created_at", "-id"), 25),
        "schedules": ImprovementSchedule.objects.related("agent").visible_to(actor).order_by("agent__name"),
    }
    return render(request, "improvement/index.html", context)


@page(Role.MEMBER, methods=["GET", "POST"])
def improve(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = StartForm(actor, posted(request), initial={name: request.GET.get(name) for name in ("agent", "suite")})
    if form.is_valid():
        with refusals_in(form):
            return redirect("improvement-pass", lifecycle.start_pass(actor, plan_pass(actor, form.spec())).pk)
    lede = "Pawl searches on half of the test set, and proposes its best change only if it passes on the other half."
    return form_page(request, form, FORM, title="Improve an agent", lede=lede, submit="Improve")


@page()
def detail(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    row = readable_passes(actor).find(actor, pk=pk)
    if is_htmx(request) and not row.is_running:
        return go_to(request, request.path)
    entrants = list(row.entrants.all())
    context = {
        "pass": row,
        "reference": entrants[0],
        "candidates": sorted(entrants[1:], key=lambda entrant: (entrant.is_out, -entrant.cases, -(entrant.score or 0))),
        "plot": plot_of(row, entrants),
    }
    return render(request, f"improvement/{'progress' if is_htmx(request) else 'pass'}.html", context)


@page(Role.MEMBER, methods=["POST"])
def cancel(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    lifecycle.cancel_pass(actor, readable_passes(actor).find(actor, pk=pk))
    return redirect("improvement-pass", pk)


@page(Role.ADMIN, methods=["GET", "POST"])
def schedule(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = ScheduleForm(actor, posted(request))
    if form.is_valid():
        with refusals_in(form):
            schedules.set_schedule(actor, form.cleaned_data["agent"], form.spec())
            messages.success(request, "The schedule is set.")
            return redirect("improvement")
    lede = "An agent has one schedule, and this replaces it. What a pass proposes still waits for a reviewer."
    return form_page(request, form, FORM, title="Schedule passes", lede=lede, submit="Set the schedule")


@page(Role.ADMIN, methods=["POST"])
def unschedule(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    schedules.remove_schedule(actor, ImprovementSchedule.objects.find(actor, pk=pk).agent)
    messages.success(request, "The schedule is removed.")
    return redirect("improvement")


urlpatterns = [
    path("improvement/", index, name="improvement"),
    path("improvement/new", improve, name="improve"),
    path("improvement/<uuid:pk>", detail, name="improvement-pass"),
    path("improvement/<uuid:pk>/cancel", cancel, name="cancel-pass"),
    path("improvement/schedules/new", schedule, name="schedule-passes"),
    path("improvement/schedules/<uuid:pk>/remove", unschedule, name="unschedule-passes"),
]
