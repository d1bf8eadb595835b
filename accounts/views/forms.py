"""Forms that keep what was typed when a service refuses it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from core.errors import PawlError
from core.text import load_json


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to."""
    return request.POST if request.method == "POST" else None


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
