"""What every page of the console shares: sign-in, roles, the tenant, refusals and the content security policy."""

from collections.abc import Callable, Sequence
from functools import wraps
from http import HTTPStatus
from typing import Any, TypeVar

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Page
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from accounts.authentication import console_actor, memberships
from core.actors import Actor, Role
from core.errors import BadInput, PawlError
from core.pagination import numbered_page
from core.tenancy import tenant_scope
from core.text import check_storable

T = TypeVar("T")
View = Callable[..., HttpResponseBase]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def secured(view: View) -> View:
    @wraps(view)
    def respond(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response = view(request, **kwargs)
        response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        add_never_cache_headers(response)
        return response

    return respond


def page(role: Role = Role.VIEWER, methods: Sequence[str] = ("GET",)) -> Callable[[View], View]:
    """Makes `view(request, actor, **url_parts)` a page for those who have `role`, run in their tenant's scope.

    A PawlError becomes an error page, or after a POST a message on the page that it came from.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def respond(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return _to_sign_in(request)
            if not (found := memberships(request)):
                return render(request, "accounts/no_tenant.html", status=HTTPStatus.FORBIDDEN)
            actor = console_actor(found[0])
            vars(request).update(actor=actor, memberships=found)
            with tenant_scope(actor.tenant_id):
                try:
                    actor.require(role)
                    _clean_input(request)
                    return view(request, actor, **kwargs)
                except PawlError as error:
                    return _refuse(request, error)

        allowed = [*methods, "HEAD"] if "GET" in methods else list(methods)
        served = secured(require_http_methods(allowed)(respond))
        vars(served).update(role=role, methods=methods)
        return served

    return decorate


def is_tenant_admin(actor: Actor) -> bool:
    return actor.has(Role.ADMIN) and actor.project_ids is None


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def local_url(request: HttpRequest, url: str | None) -> str:
    """The URL if it leads to this site; else empty."""
    is_ours = url and url_has_allowed_host_and_scheme(url, {request.get_host()})
    return url if url and is_ours and url.startswith(("/", "http://", "https://")) else ""


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """A redirect that loads a whole page, even when htmx asked for a part of one."""
    return HttpResponse(headers={"HX-Redirect": url}) if is_htmx(request) else redirect(url)


def go_back(request: HttpRequest) -> HttpResponse:
    return go_to(request, _origin(request) or "/")


def paged(request: HttpRequest, rows: "QuerySet[Any, T] | Sequence[T]", size: int = 50) -> "Page[T]":
    """The page that `?page=` names, for parts/pager.html."""
    return numbered_page(rows, size, request.GET.get("page", ""))


def error_page(request: HttpRequest, error: PawlError) -> HttpResponse:
    title = HTTPStatus(error.status).phrase.capitalize()
    return render(request, "error.html", {"title": title, "error": error}, status=error.status)


def _origin(request: HttpRequest) -> str:
    return local_url(request, request.headers.get("Referer"))


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    is_whole_page = request.method == "GET" and not is_htmx(request)
    wanted = request.get_full_path() if is_whole_page else _origin(request) or "/"
    return go_to(request, redirect_to_login(wanted).url)


def _clean_input(request: HttpRequest) -> None:
    """Refuses what no database can store, and undoes the CRLF that browsers put at each line's end."""
    if "\x00" in request.path:
        raise BadInput("An address may not hold a NUL character.")
    check_storable(dict(request.GET.lists()), "query")
    check_storable(dict(request.POST.lists()), "form")
    cleaned = QueryDict(mutable=True)
    for name, values in request.POST.lists():
        cleaned.setlist(name, [value.replace("\r\n", "\n") for value in values])
    request.POST = cleaned  # type: ignore[assignment]


def _refuse(request: HttpRequest, error: PawlError) -> HttpResponse:
    if request.method == "POST" and (origin := _origin(request)):
        messages.error(request, error.message)
        return go_to(request, origin)
    return error_page(request, error)
