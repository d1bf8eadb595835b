"""Liquid templates, with limits on the work that one may ask for."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache, wraps
from typing import Any

import msgspec
from liquid import BoundTemplate, Environment, FalsyStrictUndefined
from liquid.exceptions import LiquidError, ResourceLimitError, UndefinedError

from core.errors import BadInput

MAX_LOOP_ITERATIONS = 10_000
MAX_OUTPUT = 2_000_000


class TemplateError(BadInput):
    code = "template-error"


class _JsonObject(dict[str, Any]):
    def __str__(self) -> str:
        return msgspec.json.encode(self).decode()


class _Limited(Environment):
    loop_iteration_limit = MAX_LOOP_ITERATIONS
    local_namespace_limit = MAX_OUTPUT
    output_stream_limit = MAX_OUTPUT


def check(source: str) -> None:
    _parse(source)


def variables(source: str) -> set[str]:
    """The names that a template reads from outside."""
    return set(_parse(source).global_variables())


def render(source: str, parameters: Iterable[Mapping[str, Any]], settings: Mapping[str, Any], given: Any) -> str:
    """The variables are the input's keys, the parameters' defaults, `input` and `settings`."""
    names = {parameter["name"]: parameter["default"] for parameter in parameters if "default" in parameter}
    names["input"] = given
    if isinstance(given, dict):
        names.update(given)
    names["settings"] = settings
    try:
        return _parse(source).render(_printing_as_json(names))
    except UndefinedError as error:
        raise TemplateError(f"The input lacks a variable that the template uses: {error.message}.") from error
    except (LiquidError, ArithmeticError, RecursionError, TypeError, ValueError) as error:
        raise TemplateError(f"The template cannot be rendered: {getattr(error, 'message', error)}.") from error


def _printing_as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return _JsonObject({key: _printing_as_json(item) for key, item in value.items()})
    return [_printing_as_json(item) for item in value] if isinstance(value, list) else value


@lru_cache(maxsize=256)
def _parse(source: str) -> BoundTemplate:
    try:
        return _environment().from_string(source)
    except LiquidError as error:
        raise TemplateError(f"The template is not valid Liquid: {error.message}.") from error


@cache
def _environment() -> Environment:
    environment = _Limited(undefined=FalsyStrictUndefined)
    environment.add_filter("json", lambda value: msgspec.json.encode(value).decode())
    for name, function in list(environment.filters.items()):
        environment.add_filter(name, _bounded(name, function))
    return environment


def _bounded(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """Liquid's own limits apply only after a chain of filters has built its result, however large."""

    @wraps(function)
    def bounded(*values: Any, **options: Any) -> Any:
        sizes = [len(value) if isinstance(value, str | list | range) else 1 for value in values]
        size = max(sizes)
        if name == "join" and len(values) > 1:
            size = sizes[0] * sizes[1]
        elif name == "replace" and len(values) > 2:
            size = str(values[0]).count(str(values[1])) * sizes[2]
        if size <= MAX_OUTPUT:
            result = function(*values, **options)
            if not isinstance(result, str | list) or len(result) <= MAX_OUTPUT:
                return result
        raise ResourceLimitError(f"the filter `{name}` would work on more than {MAX_OUTPUT:,} items", token=None)

    return bounded


