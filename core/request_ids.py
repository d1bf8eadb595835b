"""The id that ties a request to its answer, its log lines and its audit events."""

import os
import re
from collections.abc import Callable
from contextvars import ContextVar

from django.http import HttpRequest, HttpResponseBase

_current: ContextVar[str] = ContextVar("request_id", default="")
_USABLE = re.compile(r"[ -~]{1,200}")

GetResponse = Callable[[HttpRequest], HttpResponseBase]


def current_request_id() -> str:
    return _current.get()


def request_id_middleware(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        given = request.META.get("HTTP_X_REQUEST_ID", "")
        request_id = given if _USABLE.fullmatch(given) else os.urandom(16).hex()
        token = _current.set(request_id)
        try:
            response = get_response(request)
        finally:
            _current.reset(token)
        response["X-Request-Id"] = request_id
        return response

    return middleware
