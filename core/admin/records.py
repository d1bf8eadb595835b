"""A read-only list and page for any model."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.utils import unquote
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import models
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.safestring import SafeString

from core.admin.values import shown
from core.errors import BadInput
from core.lookups import listed_if_few
from core.models import EncryptedField
from core.pagination import CappedPaginator
from core.text import check_storable

MAX_DEFAULT_COLUMNS = 5


class RecordAdmin(admin.ModelAdmin[Any]):
    """Derives columns, filters and search from the model's fields. What a subclass names comes in addition."""

    columns: tuple[str, ...] = ()
    """Fields, or lookups such as `agent__name`, to list in place of the model's first short fields."""
    hidden: tuple[str, ...] = ()
    """Fields that are never shown, searched or filtered by. Encrypted and binary fields always are."""

    list_display: tuple[str, ...] = ()
    list_per_page = 50
    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    search_help_text = (
        f"Search by text, or by the id of a row or of what it refers to. Lists stop at {CappedPaginator.most:,} rows."
    )

    def __init__(self, model: type[models.Model], admin_site: admin.AdminSite) -> None:
        super().__init__(model, admin_site)
        self.visible = [
            field
            for field in (*model._meta.fields, *model._meta.many_to_many)
            if field.name not in self.hidden and not isinstance(field, EncryptedField | models.BinaryField)
        ]
        names = {field.name for field in self.visible}
        short = self._named(models.CharField, models.IntegerField, models.BooleanField)
        own = self.columns or [name for name in short if name != "id"][:MAX_DEFAULT_COLUMNS]
        tenant, created = ["tenant__slug"] * ("tenant" in names), ["created_at"] * ("created_at" in names)
        first = ["id"] * ("id" in names and not self.columns)
        self.listed = [*first, *own, *tenant, *created]
        choices = [field.name for field in self.visible if field.choices]
        dates = created or self._named(models.DateField)[:1]
        vars(self).update(
            list_display=[*first, *own, *self.list_display, *(["in_tenant"] if tenant else []), *created],
            list_filter=[
                *["tenant"][: len(tenant)],
                *self.list_filter,
                *choices,
                *self._named(models.BooleanField),
                *dates,
            ],
            search_fields=[*self._named(models.CharField), *self.search_fields] or list(names & {"id"}),
            ordering=self.ordering or _indexed_order(model) or ["-created_at" if created else "-pk"],
        )

    def _named(self, *kinds: type) -> list[str]:
        return [field.name for field in self.visible if isinstance(field, kinds)]

    @admin.display(description="tenant")
    def in_tenant(self, row: Any) -> str:
        return str(row.tenant.slug)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.has_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.admin_site.has_permission(request)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django's default takes any field, so `?password__startswith=` would spell out a hidden one."""
        if lookup in [getattr(own, "parameter_name", None) for own in self.list_filter]:
            return True
        field, _, rest = lookup.partition("__")
        return field in self.list_filter and rest in ("exact", "id__exact", "isnull", "gte", "lt")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        """Only what the list shows, so that it loads no large or encrypted value."""
        joins = {path.rpartition("__")[0] for path in self.listed} - {""}
        rows = super().get_queryset(request).only(*self.listed)
        return rows.select_related(*joins) if joins else rows

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        with suppress(ValueError):
            wanted = UUID(search_term.strip())
            ids = [
                f.name
                for f in self.visible
                if isinstance(getattr(f, "target_field", f), models.UUIDField) and not f.many_to_many
            ]
            texts = [(name, f"{wanted}") for name in self._named(models.CharField)]
            found = Q(pk__in=[]) | Q(*((name, wanted) for name in ids), *texts, _connector=Q.OR)
            return queryset.filter(found), False
        if not search_term.strip():
            return queryset, False
        # A search that finds little reads the whole table. This way it does so once, not for the count and the page.
        matching = self.search_text(request, queryset, search_term)
        few = listed_if_few(matching.order_by().values_list("pk", flat=True))
        return (matching if few is None else queryset.filter(pk__in=few)), False

    def search_text(self, request: HttpRequest, rows: QuerySet[Any], text: str) -> QuerySet[Any]:
        return super().get_search_results(request, rows, text)[0]

    def action_checkbox(self, obj: Any) -> SafeString:
        """Django labels it with `str(obj)`, which may cost a query for each row."""
        box = forms.CheckboxInput({"class": "action-select", "aria-label": f"Select {obj.pk}"}, lambda _: False)
        return box.render(ACTION_CHECKBOX_NAME, str(obj.pk))

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        _refuse_unstorable(request)
        title = str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        _refuse_unstorable(request)
        found = super().get_object(request, object_id, from_field)
        secret = [field.name for field in self.opts.fields if field not in self.visible]
        return found and self.model._default_manager.defer(*secret).get(pk=found.pk)

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            raise PermissionDenied
        if (row := self.get_object(request, unquote(object_id))) is None:
            raise Http404
        context = {
            **self.admin_site.each_context(request),
            "opts": self.opts,
            "title": str(row),
            "row": row,
            "values": [(field.verbose_name, shown(row, field)) for field in self.visible] + self.more_values(row),
            "operations": self.get_action_choices(request, []),
        }
        return TemplateResponse(request, "admin/record.html", context)

    def more_values(self, row: Any) -> list[tuple[Any, Any]]:
        return []

    def seen(self, row: Any) -> str:
        """What an operation is confirmed for, where the row may move while the confirmation is open."""
        return ""


def _indexed_order(model: type[models.Model]) -> list[str]:
    """A table that grows is listed as an index holds it: by tenant or parent row, and the latest first within each."""
    for index in (*model._meta.indexes, *model._meta.total_unique_constraints):
        columns = list(index.fields)
        if not index.condition and columns[1:2] and columns[1] in ("created_at", "seq", "position", "number"):
            return [f"-{column}" for column in columns]
    return []


def _refuse_unstorable(request: HttpRequest) -> None:
    try:
        check_storable([request.path, dict(request.GET.lists()), dict(request.POST.lists())])
    except BadInput as error:
        raise BadRequest(error.message) from error
