"""The access log and the request metrics. With both off, requests do not pass through here."""

import logging
import time
from http import HTTPMethod

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase

from config.operations.metrics import request_seconds
from core.request_ids import GetResponse

logger = logging.getLogger("pawl.access")


def observing_middleware(get_response: GetResponse) -> GetResponse:
    histogram = request_seconds() if settings.PAWL_METRICS_TOKEN else None
    if histogram is None and not logger.isEnabledFor(logging.INFO):
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponseBase:
        started = time.perf_counter()
        response = get_response(request)
        seconds, status = time.perf_counter() - started, response.status_code
        # The route's pattern, not the path: a path can hold a one-time link, and labels must stay few.
        route = f"/{request.resolver_match.route}" if request.resolver_match else "other"
        method = request.method if request.method in HTTPMethod.__members__ else "other"
        if histogram is not None:
            histogram.labels(method, route, status).observe(seconds)
        fields = {"method": method, "route": route, "status": status, "milliseconds": round(seconds * 1000, 1)}
        logger.info("%s %s %s", method, route, status, extra={"fields": fields})
        return response

    return middleware
