"""Turns promptfoo's assertions into checks that mean the same, or says that there is none."""

import csv
import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any

import msgspec
import re2

from core.errors import BadInput
from evaluations.scoring.checks import Regex
from evaluations.scoring.values import MISSING, as_data, as_text, value_at

# In a cell, any other text is the expected answer itself, so "Note: closed" must not read as an assertion.
CELL_ASSERTION = re.compile(
    r"""(?P<type>(not-)?(
        i?contains(-(all|any|html|json|sql|xml))? | equals | regex | starts-with | llm-rubric
        | is-(html|json|refusal|sql|xml|valid-[a-z-]+) | (context|model-graded|trace)-[a-z-]+ | trajectory:[a-z-]+
        | (answer|conversation)-relevance | [bg]leu | meteor | rouge-[lns] | levenshtein | similar | classifier
        | cost | latency | perplexity(-score)? | factuality | g-eval | guardrails | moderation | pi | finish-reason
        | javascript | python | ruby | webhook | word-count | tool-call-f1 | skill-used | (agent|search)-rubric
    ))(\((?P<threshold>[\d.]+)\))?(:(?P<value>.*))?""",
    re.VERBOSE | re.DOTALL,
)
SHORT_NAMES = {"grade:": "llm-rubric:", "fn:": "javascript:", "eval:": "javascript:"}
CONTAINS = re.compile(r"(?P<negated>not-)?(?P<ignore_case>i)?contains(-(?P<quantity>all|any))?")
MAX_LENGTH = 100_000
VARIABLE = re.compile(r"\{\{\s*([\w.]+)\s*\}\}")


class CannotHonour(Exception):
    pass


def parse_assertion(cell: str) -> dict[str, Any]:
    cell = cell.strip()
    if cell.startswith("file://"):
        return {"type": "file://"}
    for short, full in SHORT_NAMES.items():
        if cell.startswith(short):
            cell = full + cell.removeprefix(short)
    parts = CELL_ASSERTION.fullmatch(cell)
    if not parts:
        return {"type": "equals", "value": cell}
    return {"type": parts["type"], "value": (parts["value"] or "").strip() or None, "threshold": parts["threshold"]}


def checks_of(assertion: dict[str, Any], variables: dict[str, Any]) -> list[dict[str, Any]]:
    """Checks in the API's shape."""
    kind = assertion.get("type")
    if not isinstance(kind, str):
        raise BadInput("an assertion has no type.")
    contains = CONTAINS.fullmatch(kind)
    if not contains and kind not in TRANSLATIONS:
        raise CannotHonour(f"the assertion {kind}")
    for modifier in ("transform", "contextTransform", "threshold", "rubricPrompt"):
        if assertion.get(modifier) is not None:
            raise CannotHonour(f"the assertion {kind} with a {modifier}")
    if assertion.get("weight") == 0:
        raise CannotHonour(f"the assertion {kind} with weight 0")
    _refuse_if_long(as_text(assertion.get("value")), variables)
    value = _filled(assertion.get("value"), variables, kind)
    if value is None and kind != "is-json":
        raise BadInput(f"the assertion {kind} has no value.")
    return _contains(value, **contains.groupdict()) if contains else [TRANSLATIONS[kind](value)]


def _refuse_if_long(template: str, variables: dict[str, Any]) -> None:
    inserted = (_variable(name[1], variables) for name in VARIABLE.finditer(template))
    lengths = (len(as_text(value)) for value in inserted if value is not MISSING)
    if any(length > MAX_LENGTH for length in accumulate(lengths, initial=len(template))):
        raise BadInput(f"an assertion's value, with its variables, may have at most {MAX_LENGTH:,} characters.")


def _variable(name: str, variables: dict[str, Any]) -> Any:
    return value_at(variables, "/" + name.replace(".", "/"))


def _filled(value: Any, variables: dict[str, Any], kind: str) -> Any:
    """Puts in plain {{variables}}. Anything more in a value would have to be run."""
    if isinstance(value, list):
        return [_filled(member, variables, kind) for member in value]
    if not isinstance(value, str):
        return value
    if value.startswith(("file://", "package:")):
        raise CannotHonour(f"the assertion {kind} with its value in another file")
    if re.search(r"\{[{%]", VARIABLE.sub("", value)):
        raise CannotHonour(f"the assertion {kind} with template logic in its value")

    def variable(name: re.Match[str]) -> str:
        if (found := _variable(name[1], variables)) is MISSING:
            raise CannotHonour(f"the assertion {kind} with the unknown variable {name[1]}")
        return as_text(found)

    return VARIABLE.sub(variable, value)


def _contains(value: Any, negated: str | None, ignore_case: str | None, quantity: str | None) -> list[dict[str, Any]]:
    if quantity and isinstance(value, str):
        value = [part.strip() for part in next(csv.reader([" ".join(value.splitlines())], skipinitialspace=True), [])]
    phrases = [as_text(phrase) for phrase in (value if quantity and isinstance(value, list) else [value])]
    if negated and quantity == "all":
        raise CannotHonour(f"the assertion not-{ignore_case or ''}contains-all")
    if not (phrases and all(phrases)):
        raise BadInput("an assertion looks for empty text.")
    if quantity == "any" and not negated:
        return [_regex(("(?i)" if ignore_case else "") + "|".join(map(re2.escape, phrases)))]
    kind = "not-contains" if negated else "contains"
    return [{"kind": kind, "value": phrase, "ignoreCase": bool(ignore_case)} for phrase in phrases]


def _regex(pattern: Any, negate: bool = False) -> dict[str, Any]:
    check = {"kind": "regex", "pattern": as_text(pattern), "negate": negate}
    try:
        msgspec.convert(check, Regex)
    except msgspec.ValidationError as error:
        raise CannotHonour(f"the pattern {as_text(pattern)[:60]!r} [{error}]") from None
    return check


def _json_schema(value: Any) -> dict[str, Any]:
    # Text that is not JSON is checked as a string, so an empty schema would let everything pass.
    schema = {"not": {"type": "string"}} if value is None else as_data(value)
    if not isinstance(schema, dict):
        raise CannotHonour("the assertion is-json with a schema that is not JSON")
    return {"kind": "json-schema", "schema": schema}


def _rubric(value: Any) -> dict[str, Any]:
    return {"kind": "rubric", "rubric": as_text(value)}


TRANSLATIONS: dict[str, Callable[[Any], dict[str, Any]]] = {
    "equals": lambda value: {"kind": "equals", "value": value},
    "starts-with": lambda value: _regex("^" + re2.escape(as_text(value))),
    "regex": _regex,
    "not-equals": lambda value: _regex(rf"^\s*{re2.escape(as_text(value))}\s*$", negate=True),
    "not-starts-with": lambda value: _regex("^" + re2.escape(as_text(value)), negate=True),
    "not-regex": lambda value: _regex(value, negate=True),
    "is-json": _json_schema,
    "llm-rubric": _rubric,
    "model-graded-closedqa": _rubric,
}
