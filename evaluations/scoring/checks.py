"""The checks a case can carry. Each is both the API's body and the rule that judges an answer."""

import math
from functools import lru_cache
from typing import Annotated, Any

import msgspec
import re2
from msgspec import Meta

from core.json_schema import check_schema, violations
from core.shapes import Shape
from evaluations.scoring.values import MISSING, as_data, as_text, matches, sole_value, strings_in, value_at

Pointer = Annotated[str, Meta(pattern=r"^(/([^~/]|~[01])*)*$", max_length=1000)]
Phrase = Annotated[str, Meta(min_length=1, max_length=10_000)]


class BaseCheck(Shape, tag_field="kind"):
    pass


class Assertion(BaseCheck, kw_only=True):
    """A check on the output, or on the value at `pointer` in it. A text output is read as JSON for that."""

    pointer: Pointer = ""

    def passes(self, output: Any) -> bool:
        value = value_at(as_data(output), self.pointer) if self.pointer else output
        try:
            return value is not MISSING and self.holds_for(value)
        except RecursionError:
            return False

    def holds_for(self, value: Any) -> bool:
        raise NotImplementedError


class Equals(Assertion, tag="equals"):
    value: Any
    ignore_case: bool = False

    def holds_for(self, value: Any) -> bool:
        if matches(self.value, value, ignore_case=self.ignore_case):
            return True
        inner = sole_value(value)
        return inner is not MISSING and matches(self.value, inner, ignore_case=self.ignore_case)


class Contains(Assertion, tag="contains"):
    value: Phrase
    ignore_case: bool = False

    def holds_for(self, value: Any) -> bool:
        return _mentions(value, self.value, self.ignore_case)


class NotContains(Assertion, tag="not-contains"):
    value: Phrase
    ignore_case: bool = False

    def holds_for(self, value: Any) -> bool:
        return not _mentions(value, self.value, self.ignore_case)


class Regex(Assertion, tag="regex"):
    """Matches anywhere in the text, in linear time (RE2 syntax). With `negate` it must match nowhere."""

    pattern: Annotated[str, Meta(min_length=1, max_length=2000)]
    negate: bool = False

    def __post_init__(self) -> None:
        _compiled(self.pattern)

    def holds_for(self, value: Any) -> bool:
        return (_compiled(self.pattern).search(as_text(value)) is None) == self.negate


class JsonSchema(Assertion, tag="json-schema"):
    schema: dict[str, Any]

    def holds_for(self, value: Any) -> bool:
        return not violations(self.schema, value if self.pointer else as_data(value))


class Numeric(Assertion, tag="numeric"):
    """Within `tolerance` of the value, or within `relativeTolerance` times its size."""

    value: float
    tolerance: Annotated[float, Meta(ge=0)] = 0.0
    relative_tolerance: Annotated[float, Meta(ge=0)] = 0.0

    def holds_for(self, value: Any) -> bool:
        number = as_data(sole_value(value) if isinstance(value, dict) else value)
        if isinstance(number, bool) or not isinstance(number, int | float):
            return False
        allowed = max(self.tolerance, self.relative_tolerance * abs(self.value))
        # Without the slack, 1.1 would be further than 0.1 from 1.0.
        allowed += 2 * math.ulp(abs(self.value) + allowed)
        return self.value - allowed <= number <= self.value + allowed


class RelevantIds(BaseCheck, tag="relevant-ids"):
    """Judges each ranked item by itself: yes when its own id, or the item itself, is listed."""

    ids: Annotated[list[str | int], Meta(min_length=1, max_length=10_000)]


class ToolCall(msgspec.Struct, frozen=True):
    name: str
    arguments: Any = None


class ToolCalled(BaseCheck, tag="tool-called"):
    """The agent called this tool with at least these arguments."""

    name: Phrase
    arguments: dict[str, Any] = {}

    def passes(self, calls: list[ToolCall]) -> bool:
        return any(call.name == self.name and self._accepts(as_data(call.arguments)) for call in calls)

    def _accepts(self, given: Any) -> bool:
        given = given if isinstance(given, dict) else {}
        return all(name in given and matches(wanted, given[name]) for name, wanted in self.arguments.items())


class Rubric(BaseCheck, tag="rubric"):
    """A requirement in words, which a model judges."""

    rubric: Phrase


Check = Equals | Contains | NotContains | Regex | JsonSchema | Numeric | RelevantIds | ToolCalled | Rubric


def validate_checks(checks: list[Check]) -> None:
    """Raises BadInput for what decoding is too hot a path to look at: a schema that is invalid or unsafe."""
    for check in checks:
        if isinstance(check, JsonSchema):
            check_schema(check.schema)


def _mentions(value: Any, phrase: str, ignore_case: bool) -> bool:
    # The JSON form escapes quotes and newlines, so the strings inside are searched as they are, too.
    texts = [as_text(value), *strings_in(value)]
    return any(phrase.casefold() in text.casefold() if ignore_case else phrase in text for text in texts)


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error
        raise ValueError(f"The pattern is not valid RE2 syntax: {cause}") from error
