"""JSON answers and errors, each with the request's id."""

import logging
from collections.abc import Mapping
from typing import Any

import msgspec
from django.db import InterfaceError, OperationalError
from django.http import HttpResponse
from rest_framework import exceptions

from core import errors
from core.request_ids import current_request_id
from core.shapes import JsonObject, Shape

logger = logging.getLogger(__name__)

_MEMORY_ROUTES = frozenset(
    ["overview", "memory", "candidates", "lineages", "namespaces", "evaluations", "audit", "workspace", "source-keys"]
)
# The nearest class decides.
_MEMORY_CODES: dict[type, str] = {
    errors.BadInput: "invalid_input",
    errors.MethodNotAllowed: "invalid_input",
    errors.Unauthorized: "unauthorized",
    errors.Forbidden: "forbidden",
    errors.NotFound: "not_found",
    errors.Conflict: "conflict",
    errors.InvalidTransition: "invalid_transition",
    errors.StaleReview: "stale_review",
    errors.Inconclusive: "inconclusive",
    errors.ProviderUnavailable: "provider_unavailable",
    errors.Unavailable: "provider_unavailable",
    errors.RateLimited: "rate_limited",
    errors.PawlError: "internal_error",
}


class Problem(Shape):
    code: str
    message: str
    request_id: str
    details: JsonObject | None = None


class Error(Shape):
    error: Problem


def json_answer(body: bytes, status: int = 200, headers: Mapping[str, str] | None = None) -> HttpResponse:
    """`body` is an encoded JSON object. The id is spliced in, so that cached and stored bodies can be reused."""
    separator = b"" if body == b"{}" else b","
    body = b'%b%b"requestId":%b}' % (body[:-1], separator, msgspec.json.encode(current_request_id()))
    return HttpResponse(body, "application/json", status, headers=headers)


def error_body(error: errors.PawlError, path: str) -> bytes:
    code = error.code
    if path.startswith("/v1/") and path.split("/")[2] in _MEMORY_ROUTES:
        code = next(_MEMORY_CODES[kind] for kind in type(error).__mro__ if kind in _MEMORY_CODES)
    message = error.message.encode(errors="replace").decode()
    return msgspec.json.encode(Error(Problem(code, message, current_request_id(), error.details)))


def error_answer(error: Exception, path: str) -> HttpResponse:
    known = _as_known(error)
    headers: dict[str, Any] = {}
    if known.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    elif known.status in (429, 503):
        headers["Retry-After"] = (known.details or {}).get("retryAfterSeconds", 1)
    return json_answer(error_body(known, path), known.status, headers)


def _as_known(error: Exception) -> errors.PawlError:
    if isinstance(error, errors.PawlError):
        return error
    if isinstance(error, exceptions.MethodNotAllowed):
        return errors.MethodNotAllowed(str(error.detail))
    if isinstance(error, exceptions.PermissionDenied):
        return errors.Forbidden(str(error.detail))
    if isinstance(error, OperationalError | InterfaceError):
        logger.warning("The database is not available: %s", " ".join(str(error).split()))
        return errors.Unavailable("The database is not available. Try again shortly.")
    logger.error("A request failed", exc_info=error)
    return errors.PawlError("Something went wrong on the server. The log has it under this request's id.")
