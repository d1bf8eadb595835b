"""Forms that keep what was typed when a service refuses it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from accounts.views.widgets import LongSelect
from core.errors import BadInput, PawlError
from core.shapes import Identifier, parse
from core.text import load_json


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to."""
    return request.POST if request.method == "POST" else None


def checked(form: forms.BaseForm) -> dict[str, Any]:
    """The values of a form that has no page of its own to show its errors on."""
    if not form.is_valid():
        problems = (f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
        raise BadInput(" ".join(problems))
    return form.cleaned_data


@contextmanager
def refusals_in(form: forms.BaseForm) -> Iterator[None]:
    """Shows a service's refusal on the form, and goes on after the block."""
    try:
        yield
    except PawlError as error:
        form.add_error(None, error.message)


def form_page(
    request: HttpRequest, form: forms.BaseForm, template: str = "forms/page.html", **context: Any
) -> HttpResponse:
    """The default template takes `title`, `lede`, `submit` and `back`."""
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    return render(request, template, {"form": form, **context}, status=status)


def code_area(rows: int) -> forms.Textarea:
    return forms.Textarea({"rows": rows, "class": "mono", "spellcheck": "false"})


def as_json(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)


class JsonObjectField(forms.CharField):
    """Reads JSON as the API does. Give `initial` as text, from `as_json`. Left empty, it is None."""

    def __init__(self, *, rows: int = 8, **options: Any) -> None:
        super().__init__(widget=code_area(rows), **options)

    def clean(self, value: Any) -> dict[str, Any] | None:
        if not (text := super().clean(value)):
            return None
        try:
            loaded = load_json(text)
        except PawlError as error:
            raise forms.ValidationError(error.message) from error
        if not isinstance(loaded, dict):
            raise forms.ValidationError('Write a JSON object, such as {"limit": 50}.')
        return loaded


class IdentifierField(forms.CharField):
    def validate(self, value: str) -> None:
        super().validate(value)
        try:
            parse(value, Identifier)
        except BadInput as error:
            raise forms.ValidationError("Use up to 128 letters, digits, dots, dashes and underscores.") from error


class RowField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """A choice of one row. Which rows depends on who asks, so the view calls `offer`."""

    widget = LongSelect

    def __init__(self, *, empty_label: str | None = None, **options: Any) -> None:
        super().__init__(None, empty_label=empty_label, **options)


def offer(form: forms.BaseForm, **choices: QuerySet[Any]) -> None:
    for name, rows in choices.items():
        field = form.fields[name]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = rows


class NoteForm(forms.Form):
    note = forms.CharField(max_length=2000, required=False)


def prompt_field(rows: int = 10) -> forms.CharField:
    help_text = "A Liquid template. {{ input }} is the whole input, and {{ name }} one of its keys."
    return forms.CharField(label="Prompt", strip=False, max_length=500_000, widget=code_area(rows), help_text=help_text)
