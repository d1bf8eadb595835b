"""Reads a request into a handler's arguments."""

from functools import cache
from typing import Any, get_origin, get_type_hints

import msgspec
from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, UnreadablePostError

from core.api.endpoint import Endpoint
from core.errors import BadInput, PayloadTooLarge
from core.shapes import parse
from core.text import check_storable, load_json

MAX_BRACKETS = 2_000_000


def arguments(request: HttpRequest, endpoint: Endpoint, parts: dict[str, str]) -> dict[str, Any]:
    found: dict[str, Any] = dict(parts)
    check_storable(request.path, "the path")
    query = _query(request)
    if "query" in endpoint.types:
        shape = endpoint.types["query"]
        given = {name: query[name] if many else query[name][-1] for name, many in _fields(shape) if name in query}
        found["query"] = parse(given, shape, strict=False)
    if "body" in endpoint.types:
        found["body"] = parse(load_json(_body(request) or b"{}"), endpoint.types["body"])
    return found


def _query(request: HttpRequest) -> dict[str, list[str]]:
    if not request.META.get("QUERY_STRING"):
        return {}
    try:
        query = dict(request.GET.lists())
    except TooManyFieldsSent as error:
        raise BadInput("The query has too many parameters.") from error
    check_storable(query, "query")
    return query


@cache
def _fields(shape: type) -> list[tuple[str, bool]]:
    """Each parameter's name, and whether it may repeat."""
    types = get_type_hints(shape)
    return [(field.encode_name, get_origin(types[field.name]) is list) for field in msgspec.structs.fields(shape)]


def _body(request: HttpRequest) -> bytes:
    try:
        body = request.body
    except RequestDataTooBig as error:
        raise PayloadTooLarge(f"A body may be at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes.") from error
    except UnreadablePostError as error:
        raise BadInput("The body was cut off.") from error
    # Counted before parsing, which would spend 30 times the size of `[]` on each.
    if body.count(b"[") + body.count(b"{") > MAX_BRACKETS:
        raise PayloadTooLarge(f"A body may hold at most {MAX_BRACKETS:,} opening brackets, `[` or `{{`.")
    return body
