"""Tags and filters for every page of the console."""

from datetime import datetime
from typing import Any

from django import template
from django.template.context import RequestContext
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.timesince import timesince

from accounts.views.forms import as_json
from accounts.views.pages import is_tenant_admin
from core.actors import Actor, Role

register = template.Library()
register.filter(is_tenant_admin)

_TONES = {
    "good": "active applied completed evaluated live passed promoted succeeded delivered",
    "bad": "evaluation-failed failed quarantined refused regressed rejected",
    "warn": "in-review inconclusive not-better pending pending-approval review-required",
    "info": "approved evaluating running screening",
}
_TONE_OF = {status: tone for tone, statuses in _TONES.items() for status in statuses.split()}


@register.simple_tag
def icon(name: str, tone: str = "") -> str:
    sprite = static("vendor/lucide/icons.svg")
    return format_html('<svg class="icon {}" aria-hidden="true"><use href="{}#{}"/></svg>', tone, sprite, name)


@register.simple_tag(takes_context=True)
def nav_link(context: RequestContext, url_name: str, label: str, icon_name: str) -> str:
    url, here = reverse(url_name), context.request.path
    is_current = here == url or (url != "/" and here.startswith(url))
    current = format_html(' aria-current="{}"', "page") if is_current else ""
    return format_html('<a class="nav-link" href="{}"{}>{} {}</a>', url, current, icon(icon_name), label)


@register.filter
def has_role(actor: Actor, role: str) -> bool:
    return actor.has(Role(role))


@register.filter
def words(name: str) -> str:
    """`not-better` or `rolled_back` as a label."""
    return name.replace("-", " ").replace("_", " ").capitalize()


@register.filter
def badge(status: str) -> str:
    return format_html(
        '<span class="badge {}">{}</span>', _TONE_OF.get(status.replace("_", "-"), "plain"), words(status)
    )


@register.filter
def ago(moment: datetime | None) -> str:
    if not moment:
        return ""
    is_recent = (timezone.now() - moment).total_seconds() < 60
    return _time(moment, "just now" if is_recent else f"{timesince(moment, depth=1)} ago")


@register.filter
def time_left(deadline: datetime) -> str:
    return _time(deadline, f"{timesince(timezone.now(), deadline, depth=1)} left")


def _time(moment: datetime, text: str) -> str:
    exact = f"{moment:%Y-%m-%d %H:%M:%S} UTC"
    return format_html('<time class="nowrap" datetime="{}" title="{}">{}</time>', moment.isoformat(), exact, text)


@register.filter
def readable(value: Any) -> str:
    """Text as it is, and anything else as JSON."""
    return value if isinstance(value, str) else as_json(value)


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


@register.filter
def points(difference: float | None) -> str:
    """A difference between two shares, in signed percentage points."""
    return "–" if difference is None else f"{difference * 100:+z.1f}".replace("-", "−")


@register.filter
def usd(amount: float | None) -> str:
    return "–" if amount is None else f"${amount:,.{2 if amount == 0 or amount >= 0.1 else 4}f}"


@register.filter
def suffixed(prefix: str, suffix: object) -> str:
    """Django's `add` gives nothing for a UUID."""
    return f"{prefix}{suffix}"
