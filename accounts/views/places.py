"""Orgs and projects, for a tenant's admin."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from accounts.models import Org, Project
from accounts.services.places import OrgSpec, ProjectSpec, create_org, create_project
from accounts.views.forms import IdentifierField, RowField, form_page, offer, posted, refusals_in
from accounts.views.pages import page, paged
from core.actors import Actor, Role


class OrgForm(forms.Form):
    name = forms.CharField(max_length=200)
    slug = IdentifierField(help_text="A short name, such as support-emea.")


class ProjectForm(OrgForm):
    org = RowField(required=False, empty_label="No org", help_text="A project cannot move to another org later.")


@page(Role.ADMIN)
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_tenant_admin()
    projects = paged(request, Project.objects.related("org").order_by("name", "pk"))
    return render(request, "settings/projects.html", {"page": projects, "orgs": Org.objects.order_by("name")})


@page(Role.ADMIN, ["GET", "POST"])
def add_org(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_tenant_admin()
    form = OrgForm(posted(request))
    if form.is_valid():
        with refusals_in(form):
            create_org(actor, OrgSpec(**form.cleaned_data))
            return redirect("projects")
    return form_page(request, form, title="New org", submit="Create", back=reverse("projects"))


@page(Role.ADMIN, ["GET", "POST"])
def add_project(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_tenant_admin()
    form = ProjectForm(posted(request))
    offer(form, org=Org.objects.order_by("name"))
    if form.is_valid():
        org = form.cleaned_data.pop("org")
        with refusals_in(form):
            create_project(actor, ProjectSpec(**form.cleaned_data, org_id=org and str(org.pk)))
            return redirect("projects")
    return form_page(request, form, title="New project", submit="Create", back=reverse("projects"))


urlpatterns = [
    path("settings/projects/", index, name="projects"),
    path("settings/projects/new", add_project, name="project-add"),
    path("settings/projects/new-org", add_org, name="org-add"),
]
