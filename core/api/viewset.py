"""The base of every API viewset."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgspec
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from rest_framework.exceptions import MethodNotAllowed
from rest_framework.viewsets import ViewSet

from core.actors import Actor
from core.api import idempotency, inputs, paging, rates
from core.api.answers import error_answer, error_body, json_answer
from core.api.endpoint import Endpoint
from core.errors import BadInput, PawlError, Unauthorized
from core.shapes import Page
from core.tenancy import tenant_scope

M = TypeVar("M", bound=Model)
T = TypeVar("T")


class ApiViewSet(ViewSet):
    actor: Actor
    status: int
    prepared: Any
    declared: Endpoint

    def dispatch(self, request: HttpRequest, *args: Any, **parts: str) -> HttpResponseBase:
        self.request = self.initialize_request(request)
        self.headers = {}
        try:
            if not self.action or self.action == "metadata":
                raise MethodNotAllowed(request.method or "")
            self.declared = getattr(self, self.action).endpoint
            if not isinstance(self.request.auth, Actor):
                raise Unauthorized("Send a token in the header `Authorization: Bearer <token>`.")
            self.actor = self.request.auth
            rates.count(self.actor, writes=self.declared.method != "GET")
            self.actor.require(self.declared.role)
            with tenant_scope(self.actor.tenant_id):
                return self._answer(request, inputs.arguments(request, self.declared, parts))
        except Exception as error:
            response = error_answer(error, request.path)
            if response.status_code == 405:
                response["Allow"] = ", ".join(method.upper() for method in self.action_map)
            return response

    def _answer(self, request: HttpRequest, arguments: dict[str, Any]) -> HttpResponseBase:
        claim = idempotency.claim_of(request, self.actor, self.declared, arguments.get("body"))
        if claim and (repeat := claim.first_answer()):
            return repeat
        if self.declared.prepare:
            self.prepared = self.declared.prepare(self, **arguments)
        return claim.answer_once(lambda: self._run(arguments)) if claim else self._run(arguments)

    def _run(self, arguments: dict[str, Any]) -> Any:
        self.status = self.declared.statuses[0]
        result = self.declared.handler(self, **arguments)
        if isinstance(result, HttpResponseBase):
            return result
        if isinstance(result, PawlError):
            return json_answer(error_body(result, self.request.path), result.status)
        return json_answer(msgspec.json.encode(result), self.status, self.headers)

    def filtered(self, rows: QuerySet[M]) -> QuerySet[M]:
        """Applies the endpoint's `filters`."""
        if self.declared.filters is None:
            return rows
        filters = self.declared.filters(self.request.GET, rows, request=self.request)
        if not filters.is_valid():
            raise BadInput(" ".join(f"`{name}`: {' '.join(found)}" for name, found in filters.errors.items()))
        narrowed: QuerySet[M] = filters.qs
        return narrowed

    def page(self, rows: QuerySet[M], present: Callable[[M], T], order: Sequence[str] = paging.NEWEST_FIRST) -> Page[T]:
        """One filtered page. `order` names the row's own columns, in one direction, and must be unique."""
        found = self.page_of_rows(rows, order)
        return Page([present(row) for row in found.data], found.has_more, found.next_cursor)

    def page_of_rows(self, rows: QuerySet[M], order: Sequence[str] = paging.NEWEST_FIRST) -> Page[M]:
        """For answers that need one more query over the whole page."""
        return paging.page(self.filtered(rows), order, self.request._request, self.actor)

    def not_modified(self, etag: str) -> HttpResponse | None:
        if etag in self.request.META.get("HTTP_IF_NONE_MATCH", ""):
            return HttpResponse(status=304, headers={"ETag": etag})
        return None
