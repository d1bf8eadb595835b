"""The URL table, built from the declared endpoints."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from django.http import HttpRequest, HttpResponseBase
from django.urls import Resolver404, ResolverMatch, URLPattern, get_resolver, path

from core.api.answers import error_answer
from core.api.endpoint import Endpoint
from core.api.viewset import ApiViewSet
from core.discovery import modules_in
from core.errors import NotFound
from core.request_ids import GetResponse


@cache
def endpoints() -> list[tuple[type[ApiViewSet], Endpoint]]:
    return [
        (viewset, method.endpoint)
        for module in modules_in("api")
        for viewset in vars(module).values()
        if isinstance(viewset, type) and issubclass(viewset, ApiViewSet) and viewset.__module__ == module.__name__
        for method in vars(viewset).values()
        if hasattr(method, "endpoint")
    ]


def api_urls() -> list[URLPattern]:
    actions: dict[str, dict[str, str]] = defaultdict(dict)
    owners: dict[str, type[ApiViewSet]] = {}
    for viewset, endpoint in endpoints():
        if owners.setdefault(endpoint.path, viewset) is not viewset:
            raise TypeError(f"All methods of {endpoint.path} must be in one viewset.")
        actions[endpoint.path][endpoint.method.lower()] = endpoint.handler.__name__
    # `{` sorts after letters, so /projects/default is tried before /projects/{project_id}.
    return [
        path(re.sub(r"\{(\w+)\}", r"<str:\1>", route[1:]), owners[route].as_view(actions[route]))  # type: ignore[arg-type]
        for route in sorted(actions)
    ]


@lru_cache(maxsize=4096)
def _resolve(route: str) -> ResolverMatch:
    return get_resolver().resolve(route)


def api_middleware(get_response: GetResponse) -> GetResponse:
    """Answers /v1 at once: it has no use for the sessions, CSRF and static files of the layers below."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith(("/v1/", "/api/")):
            return get_response(request)
        try:
            match = request.resolver_match = _resolve(request.path_info)
        except Resolver404:
            return error_answer(NotFound("route"), request.path)
        if request.path_info.startswith("/api/"):
            return get_response(request)
        response: HttpResponseBase = match.func(request, **match.kwargs)
        return response

    return middleware
