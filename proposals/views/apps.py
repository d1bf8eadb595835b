"""What actions have written, and the kinds of action that there are."""

from uuid import UUID

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from accounts.views.pages import page, paged
from core.actors import Actor
from proposals.models.actions import ActionKind
from registry.models import App, File


@page()
def apps(request: HttpRequest, actor: Actor) -> HttpResponse:
    rows = App.objects.related("project").visible_to(actor).order_by("name", "id")
    counted = rows.annotate(file_count=Count("files", filter=Q(files__live__isnull=False)))
    return render(request, "actions/apps.html", {"page": paged(request, counted)})


@page()
def files(request: HttpRequest, actor: Actor, pk: UUID | None = None) -> HttpResponse:
    """An app's files, or without one the scripts."""
    app = App.objects.find(actor, pk=pk) if pk else None
    rows = File.objects.related("live", "project").visible_to(actor).filter(app=app).exclude(live=None)
    listed = rows.defer("live__content").order_by("path", "id")
    return render(request, "actions/folder.html", {"app": app, "page": paged(request, listed)})


@page()
def file(request: HttpRequest, actor: Actor, pk: UUID) -> HttpResponse:
    found = File.objects.related("app", "live").find(actor, pk=pk)
    versions = found.versions.defer("content").order_by("-version")
    return render(request, "actions/file.html", {"file": found, "page": paged(request, versions)})


@page()
def kinds(request: HttpRequest, actor: Actor) -> HttpResponse:
    return render(request, "actions/kinds.html", {"page": paged(request, ActionKind.objects.order_by("name"))})


urlpatterns = [
    path("apps/", apps, name="apps"),
    path("apps/scripts/", files, name="scripts"),
    path("apps/kinds/", kinds, name="action-kinds"),
    path("apps/<uuid:pk>/", files, name="app"),
    path("apps/files/<uuid:pk>/", file, name="file"),
]
