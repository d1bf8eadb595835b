import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.operations import readiness
from config.operations.metrics import exposition
from core.api.answers import error_answer, json_answer
from core.errors import Unauthorized


@require_safe
@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    checks = readiness.checks()
    ok = all(checks.values())
    return json_answer(msgspec.json.encode({"ok": ok, "checks": checks}), 200 if ok else 503)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.PAWL_METRICS_TOKEN
    if not (token and constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}")):
        return error_answer(
            Unauthorized("Metrics need the server's PAWL_METRICS_TOKEN as a bearer token."), request.path
        )
    return HttpResponse(exposition(), "text/plain; version=0.0.4; charset=utf-8")


urlpatterns = [path("ready", ready, name="ready"), path("metrics", metrics, name="metrics")]
