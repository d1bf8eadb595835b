"""Liquid templates, with limits on the work that one may ask for."""

import time
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from io import StringIO
from typing import Any

import msgspec
from liquid import BoundTemplate, Environment, FalsyStrictUndefined, Node
from liquid.builtin.expressions.primitive import RangeLiteral
from liquid.exceptions import LiquidError, ResourceLimitError, UndefinedError
from liquid.output import LimitedStringIO

from core.errors import BadInput

MAX_LOOP_ITERATIONS = 10_000
MAX_OUTPUT = 2_000_000
MAX_CPU_SECONDS = 1

_deadline: ContextVar[float] = ContextVar("template_deadline")


class TemplateError(BadInput):
    code = "template-error"


class _JsonObject(dict[str, Any]):
    def __str__(self) -> str:
        return msgspec.json.encode(self).decode()


class _Literal(BoundTemplate):
    def _get_buffer(self) -> StringIO:
        # Liquid's own limited buffer rewrites line ends.
        return LimitedStringIO(MAX_OUTPUT, newline="")


def _short_range(self: RangeLiteral, start: Any, stop: Any, make: Any = RangeLiteral._make_range) -> range:
    numbers: range = make(self, start, stop)
    if numbers.stop - numbers.start > MAX_LOOP_ITERATIONS:
        raise ResourceLimitError(f"a range may hold at most {MAX_LOOP_ITERATIONS:,} numbers", token=None)
    return numbers


# Liquid limits a range only in a loop, and has no hook for the filters and tests that walk one too.
RangeLiteral._make_range = _short_range  # type: ignore[method-assign]


def _check_time() -> None:
    """In the thread's own processor time, so that a busy machine fails no template."""
    if time.thread_time() > _deadline.get(float("inf")):
        raise ResourceLimitError(f"it takes more than {MAX_CPU_SECONDS} s of processor time", token=None)


def _in_time(self: Node, *args: Any, render: Any = Node.render) -> int:
    _check_time()
    return int(render(self, *args))


# Nor does it limit loops in a row, or the work in a loop's body.
Node.render = _in_time  # type: ignore[method-assign,assignment]


class _Limited(Environment):
    template_class = _Literal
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
        template, names = _parse(source), _printing_as_json(names)
        started = _deadline.set(time.thread_time() + MAX_CPU_SECONDS)
        try:
            return template.render(names)
        finally:
            _deadline.reset(started)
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
        _check_time()
        size = 0
        if name == "join" and len(values) > 1:
            size = _size(values[0]) * _size(values[1])
        elif name == "replace" and len(values) > 2:
            size = str(values[0]).count(str(values[1])) * _size(values[2])
        if size <= MAX_OUTPUT and _size(result := function(*values, **options)) <= MAX_OUTPUT:
            return result
        raise ResourceLimitError(f"the result of the filter `{name}` is too large", token=None)

    return bounded


def _size(value: Any) -> int:
    if isinstance(value, int):
        # Squared, as the time to multiply is.
        return value.bit_length() ** 2
    return len(value) if isinstance(value, str | list | range) else 1
