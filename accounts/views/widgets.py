"""Choices among a tenant's rows, of which there may be thousands. Django renders a template for each."""

from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString


class LongSelect(forms.Select):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value)
        options = ((key, " selected" * (str(key) in chosen), label) for key, label in self.choices)
        listed = format_html_join("", '<option value="{}"{}>{}</option>', options)
        return format_html(
            '<select name="{}"{}>{}</select>', name, flatatt(self.build_attrs(self.attrs, attrs)), listed
        )


class LongCheckboxes(forms.CheckboxSelectMultiple):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = set(self.format_value(value))
        options = ((name, key, " checked" * (str(key) in chosen), label) for key, label in self.choices)
        box = '<div><label><input type="checkbox" name="{}" value="{}"{}> {}</label></div>'
        return format_html('<div id="{}">{}</div>', attrs["id"], format_html_join("", box, options))
