"""Reading, checking and exporting the audit trail."""

from collections.abc import Iterator
from datetime import UTC, datetime, time
from itertools import islice

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.http import content_disposition_header

from accounts.views.forms import checked
from accounts.views.pages import page, paged
from audit.models import AuditEvent
from audit.services.export import export_bundle
from audit.services.reading import BATCH, action_starts_with, in_order
from audit.services.trail import newest_first
from audit.services.verification import verify
from core.actors import Actor, Role
from core.models import Tenant
from evaluations.services.exports import csv_pieces

# A longer chain is checked when someone asks, since a check reads every event.
CHECKED_UNASKED = 20_000
COLUMNS = ("seq", "createdAt", "action", "actor", "actorName", "subjectType", "subjectId", "requestId", "data")


def _input(label: str, kind: str = "text") -> forms.TextInput:
    return forms.TextInput({"type": kind, "aria-label": label, "placeholder": label, "title": label})


class TrailFilter(forms.Form):
    action = forms.CharField(required=False, widget=_input("Action, such as proposal or live.promoted", "search"))
    who = forms.CharField(required=False, widget=_input("Who"))
    subject = forms.CharField(required=False, widget=_input("Subject id"))
    since = forms.DateField(required=False, widget=_input("From", "date"))
    until = forms.DateField(required=False, widget=_input("To", "date"))


def _matching(actor: Actor, form: TrailFilter) -> QuerySet[AuditEvent]:
    given = checked(form)
    lookups = {
        "actor_name": given["who"],
        "subject_id": given["subject"],
        "created_at__gte": given["since"] and datetime.combine(given["since"], time.min, UTC),
        "created_at__lte": given["until"] and datetime.combine(given["until"], time.max, UTC),
    }
    events = AuditEvent.objects.visible_to(actor).filter(**{name: value for name, value in lookups.items() if value})
    return events.filter(action_starts_with(actor.tenant_id, given["action"].lower())) if given["action"] else events


def _download(pieces: Iterator[bytes], name: str, media_type: str) -> StreamingHttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return StreamingHttpResponse(pieces, media_type, headers={"Content-Disposition": disposition})


@page()
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = TrailFilter(request.GET)
    events = paged(request, _matching(actor, form).order_by(*newest_first(form.cleaned_data)))
    is_short = Tenant.objects.get(pk=actor.tenant_id).audit_seq <= CHECKED_UNASKED
    return render(request, "audit/trail.html", {"form": form, "page": events, "checks_unasked": is_short})


@page()
def state(request: HttpRequest, actor: Actor) -> HttpResponse:
    return render(request, "audit/state.html", {"verification": verify(actor.tenant_id)})


@page()
def export_csv(request: HttpRequest, actor: Actor) -> StreamingHttpResponse:
    events = in_order(_matching(actor, TrailFilter(request.GET)))
    rows = ([*map(event.hashed_content().get, COLUMNS), event.hash] for event in events)
    batches = iter(lambda: list(islice(rows, BATCH)), [])
    return _download(csv_pieces([*COLUMNS, "hash"], batches), "audit.csv", "text/csv; charset=utf-8")


@page(Role.ADMIN)
def export_signed(request: HttpRequest, actor: Actor) -> StreamingHttpResponse:
    return _download(export_bundle(actor), "audit.jsonl", "application/jsonl")


urlpatterns = [
    path("audit/", index, name="audit"),
    path("audit/state", state, name="audit-state"),
    path("audit/export.csv", export_csv, name="audit-csv"),
    path("audit/bundle", export_signed, name="audit-bundle"),
]
