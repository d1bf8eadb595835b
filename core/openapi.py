"""Teaches drf-spectacular to describe endpoints from their signatures."""

import inspect
import re
from functools import cache
from typing import Any, get_origin

import msgspec
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse

from core.api.answers import Error
from core.api.endpoint import Endpoint
from core.api.paging import PageQuery
from core.api.routing import endpoints
from core.shapes import Page

_JSON = "application/json"
_TEXT = {"type": "string"}
_FORMATS = {"UUIDFilter": "uuid", "IsoDateTimeFilter": "date-time"}


@cache
def _described() -> tuple[dict[Any, dict[str, Any]], dict[str, Any]]:
    """Each shape's reference and all components, made in one go so that names cannot clash."""
    answers = [Error, *(found.answer_type for _, found in endpoints() if not isinstance(found.answer_type, str))]
    shapes = [*answers, *(found.types["body"] for _, found in endpoints() if "body" in found.types)]
    references, components = msgspec.json.schema_components(shapes, ref_template="#/components/schemas/{name}")
    for reference in references[: len(answers)]:
        if "$ref" in reference:
            components[reference["$ref"].rpartition("/")[2]]["properties"].setdefault("requestId", _TEXT)
    return dict(zip(shapes, references, strict=True)), components


def add_components(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    result["components"]["schemas"] = dict(sorted(_described()[1].items()))
    return result


class EndpointSchema(AutoSchema):
    @property
    def _endpoint(self) -> Endpoint:
        declared: Endpoint = getattr(self.view, self.view.action).endpoint  # type: ignore[attr-defined]
        return declared

    def get_operation_id(self) -> str:
        return self._endpoint.name

    def get_tags(self) -> list[str]:
        return [self._endpoint.name.partition(".")[0]]

    def get_description(self) -> str:  # type: ignore[override]
        return f"{inspect.getdoc(self._endpoint.handler) or ''}\n\nRole: `{self._endpoint.role}`.".strip()

    def get_auth(self) -> list[Any]:
        return [{"bearer": []}]

    def _is_list_view(self, serializer: Any = None) -> bool:
        return False

    def _get_request_body(self, direction: str = "request") -> dict[str, Any] | None:
        if "body" not in self._endpoint.types:
            return None
        return {"required": True, "content": {_JSON: {"schema": _described()[0][self._endpoint.types["body"]]}}}

    def get_response_serializers(self) -> Any:
        references, answer = _described()[0], self._endpoint.answer_type
        types, schema = (answer.split(", "), _TEXT) if isinstance(answer, str) else ([_JSON], references[answer])
        responses = {
            (str(status), media): OpenApiResponse(None if status == 304 else schema, "Success.")
            for status in self._endpoint.statuses
            for media in types
        }
        return {**responses, ("default", _JSON): OpenApiResponse(references[Error], "An error.")}

    def get_override_parameters(self) -> list[Any]:
        endpoint = self._endpoint
        found = [OpenApiParameter(name, _TEXT, "path") for name in re.findall(r"\{(\w+)\}", endpoint.path)]
        if get_origin(endpoint.answer_type) is Page or hasattr(endpoint.answer_type, "next_cursor"):
            found += _shape_parameters(PageQuery)
        if "query" in endpoint.types:
            found += _shape_parameters(endpoint.types["query"])
        if endpoint.filters:
            found += [_filter_parameter(name, field) for name, field in endpoint.filters.base_filters.items()]
        if endpoint.method == "POST":
            found.append(OpenApiParameter("Idempotency-Key", _TEXT, "header", required=endpoint.needs_key))
        return found


def _shape_parameters(shape: type) -> list[OpenApiParameter]:
    schema = msgspec.json.schema_components([shape])[1][shape.__name__]
    return [
        OpenApiParameter(name, field.get("anyOf", [field])[0], required=name in schema.get("required", ()))
        for name, field in schema["properties"].items()
    ]


def _filter_parameter(name: str, field: Any) -> OpenApiParameter:
    schema: dict[str, Any] = dict(_TEXT)
    if "choices" in field.extra:
        schema["enum"] = [str(value) for value, _ in field.extra["choices"]]
    if type(field).__name__ in _FORMATS:
        schema["format"] = _FORMATS[type(field).__name__]
    if getattr(field.field.widget, "allow_multiple_selected", False):
        schema = {"type": "array", "items": schema}
    return OpenApiParameter(name, schema, description=field.extra.get("help_text", ""))
