"""Test sets and their cases."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from accounts.views.forms import IdentifierField, RowField, form_page, offer, posted, refusals_in
from accounts.views.pages import page, paged
from core.actors import Actor, Role
from core.shapes import plain
from evaluations.models import Suite, SuiteVersion
from evaluations.services.judged_suites import MAX_JUDGED_CASES, build_from_judgments
from evaluations.services.suites import latest_version
from evaluations.specs import JudgedRunsSpec
from registry.models import Agent


class JudgedSetForm(forms.Form):
    name = IdentifierField(label="Test set id", help_text="An id that exists gets its next version.")
    agent = RowField()


@page()
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    rows = Suite.objects.related("latest", "project").visible_to(actor).order_by("name")
    return render(request, "evaluations/suites.html", {"page": paged(request, rows)})


@page()
def detail(request: HttpRequest, actor: Actor, name: str) -> HttpResponse:
    version = latest_version(actor, name)
    versions = version.suite.versions.order_by("-created_at").values_list("version", flat=True)[:100]
    if number := request.GET.get("version"):
        version = SuiteVersion.objects.related("suite").find(actor, suite=version.suite, version=number)
    cases = paged(request, version.cases.order_by("position"))
    rows = [(case.position + 1, plain(case.content)) for case in cases]
    context = {"version": version, "versions": versions, "page": cases, "rows": rows}
    return render(request, "evaluations/suite.html", context)


@page(Role.ADMIN, ["GET", "POST"])
def from_judgments(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = JudgedSetForm(posted(request))
    offer(form, agent=Agent.objects.visible_to(actor).order_by("name"))
    if form.is_valid():
        agent = form.cleaned_data["agent"]
        with refusals_in(form):
            spec = JudgedRunsSpec(agent_id=agent.name, project_id=str(agent.project_id))
            built = build_from_judgments(actor, form.cleaned_data["name"], spec)
            newest = f" It holds the newest {MAX_JUDGED_CASES:,} judged runs." if built.truncated else ""
            messages.success(request, f"Published {built.version}.{newest}")
            return redirect("test-set", built.version.suite.name)
    lede = "Each judged run becomes a case, with its judgments and corrections."
    title = "Build a test set from judgments"
    return form_page(request, form, title=title, lede=lede, submit="Build", back=reverse("test-sets"))


urlpatterns = [
    path("test-sets/", index, name="test-sets"),
    path("test-sets/from-judgments", from_judgments, name="test-set-from-judgments"),
    path("test-sets/<str:name>/", detail, name="test-set"),
]
