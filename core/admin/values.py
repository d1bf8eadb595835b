"""One field's value on a record's page."""

import json
from typing import Any

from django.db.models import Field, JSONField, Model, TextField
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator

from proposals.screening.secrets import redact

MAX_CHARACTERS = 20_000
MAX_LINKS = 50


def url_of(model: type[Model], pk: object) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_change", args=[pk])


def shown(row: Model, field: "Field[Any, Any]") -> Any:
    value = getattr(row, field.name)
    if value is None or value == "":
        return "-"
    if field.many_to_many:
        return format_html_join(", ", "{}", ([_link(other)] for other in value.select_related()[:MAX_LINKS])) or "-"
    if field.is_relation:
        return _link(value)
    if not isinstance(field, JSONField | TextField):
        return value
    # What agents record is not screened, and an error's text may quote a key.
    text = json.dumps(value, indent=2, ensure_ascii=False) if isinstance(field, JSONField) else value
    return format_html("<pre>{}</pre>", Truncator(redact(text[: 2 * MAX_CHARACTERS])).chars(MAX_CHARACTERS))


def _link(row: Model) -> str:
    return format_html('<a href="{}">{}</a>', url_of(type(row), row.pk), row)
