"""Admin actions that confirm first, run row by row, and report on each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.authentication import console_actor
from accounts.models import Member
from accounts.views.forms import NoteForm
from core.actors import Actor
from core.admin.records import RecordAdmin
from core.admin.values import url_of
from core.errors import Forbidden, PawlError
from core.tenancy import tenant_scope

MAX_ROWS = 100


@dataclass(frozen=True)
class Operator:
    user: User
    note: str
    seen: str

    @property
    def name(self) -> str:
        return f"operator:{self.user.get_username()}"

    def acting_in(self, tenant_id: UUID) -> Actor:
        """As at the command line, under their own name. Such an actor can never decide."""
        return Actor.system(tenant_id, self.name)

    def as_member_of(self, tenant_id: UUID) -> Actor:
        """As in the console. Being an operator adds nothing to it."""
        member = Member.unscoped.filter(tenant_id=tenant_id, user=self.user, removed_at=None).first()
        if member is None:
            raise Forbidden("Only a member of its tenant can decide this. Being an operator is not enough.")
        return console_actor(member)


Perform = Callable[[Operator, Any], str | None]


def operation(label: str, *, with_note: bool = False) -> Callable[[Perform], Any]:
    """`perform(operator, row)` runs in the row's tenant. It may return what happened, or raise a refusal."""

    def declare(perform: Perform) -> Any:
        def action(page: RecordAdmin, request: HttpRequest, selected: QuerySet[Any]) -> HttpResponse | None:
            ids = list(selected.values_list("pk", flat=True)[: MAX_ROWS + 1])
            if len(ids) > MAX_ROWS:
                messages.error(request, f"Select at most {MAX_ROWS} rows at a time.")
                return None
            rows = list(page.model._default_manager.filter(pk__in=ids).order_by(*page.get_ordering(request)))
            form = NoteForm(request.POST if "confirmed" in request.POST else None)
            if form.is_valid():
                for row in rows:
                    _run(perform, request, row, form.cleaned_data["note"])
                return None
            context = {
                **page.admin_site.each_context(request),
                "opts": page.opts,
                "title": label,
                "action": perform.__name__,
                "rows": [(row, url_of(page.model, row.pk), page.seen(row)) for row in rows],
                "form": form if with_note else None,
            }
            return TemplateResponse(request, "admin/confirm.html", context)

        action.__name__ = perform.__name__
        return admin.action(description=label)(action)

    return declare


def _run(perform: Perform, request: HttpRequest, row: Any, note: str) -> None:
    assert isinstance(request.user, User)
    operator = Operator(request.user, note, request.POST.get(f"seen-{row.pk}", ""))
    # By id, since a message is kept in a cookie or a session, where erasing a memory would not reach its title.
    name = f"{str(row._meta.verbose_name).capitalize()} {str(row.pk)[:8]}"
    try:
        with tenant_scope(getattr(row, "tenant_id", None)):
            messages.success(request, f"{name}: {perform(operator, row) or 'Done.'}")
    except PawlError as error:
        messages.error(request, f"{name}: {error.message}")
