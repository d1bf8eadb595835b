"""promptfoo's tests, from its CSV files and from its YAML or JSON configuration."""

import math
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

import msgspec

from core.errors import BadInput
from evaluations.importing.assertions import CannotHonour, checks_of, parse_assertion
from evaluations.importing.source import Record, Source, folded
from evaluations.scoring.values import MISSING, value_at

MARKS = ("__expected", "vars", "assert")
MAX_COMBINATIONS = 1000
MAX_ASSERTIONS = 100
# These only label a test or pick who runs or grades it; an answer passes or fails the same without them.
LABELS = ("__description", "__metadata", "__metric")
HARMLESS_OPTIONS = ("provider", "runSerially", "disableVarExpansion")


class Test(msgspec.Struct, rename="camel"):
    vars: dict[str, Any] = {}
    assertions: list[dict[str, Any]] = msgspec.field(default_factory=list, name="assert")
    options: dict[str, Any] = {}
    threshold: Any = None
    provider_output: Any = None
    assert_scoring_function: Any = None


class Unsupported:
    """Everything in a file that Pawl cannot honour, gathered so that one attempt names it all."""

    def __init__(self) -> None:
        self.found: dict[str, tuple[str, int]] = {}

    def add(self, what: str, record: Record) -> None:
        first_place, count = self.found.get(what, (record.place, 0))
        if count or len(self.found) < 50:
            self.found[what] = first_place, count + 1

    def report(self, source: Source, *, refuse: bool) -> None:
        named = [
            f"{what} ({place.lower()}{f' and {count - 1:,} more' if count > 1 else ''})"
            for what, (place, count) in self.found.items()
        ]
        if named and refuse:
            raise BadInput(
                f"Pawl cannot honour {'; '.join(named)}. Rewrite these, or choose to skip what is unsupported."
            )
        for what in named:
            source.note(f"Skipped {what}", times=0)


def is_test(record: Record) -> bool:
    if record.in_table:
        return any(name.startswith("__expected") for name in record.names)
    return "vars" in record.fields or "assert" in record.fields


def cases_of(record: Record, unsupported: Unsupported) -> Iterator[dict[str, Any]]:
    test = _from_row(record, unsupported) if record.in_table else _with_defaults(record)
    left_out = [f"the option {name}" for name in test.options if name not in HARMLESS_OPTIONS]
    left_out += ["a test's threshold"] if test.threshold is not None else []
    left_out += ["assertScoringFunction"] if test.assert_scoring_function else []
    left_out += ["scenarios"] if record.document.get("scenarios") else []
    assertions = _flattened(test.assertions, record.document)
    for variables in _combinations(test):
        left_out += [f"the file behind the variable {name}" for name in variables if _is_file(variables[name])]
        checks = []
        for assertion in assertions:
            try:
                checks += checks_of(assertion, variables)
            except CannotHonour as what:
                left_out.append(str(what))
        output = {} if test.provider_output is None else {"output": test.provider_output}
        yield {"input": variables, "checks": checks, **output}
    for name in dict.fromkeys(left_out):
        unsupported.add(name, record)


def _from_row(record: Record, unsupported: Unsupported) -> Test:
    test = Test()
    for name, cell in record.fields.items():
        key = folded(name)
        if not key.startswith("__"):
            test.vars[name] = cell
        elif not cell.strip() or key.startswith(LABELS):
            continue
        elif key.startswith("__expected"):
            test.assertions.append(parse_assertion(cell))
        elif key == "__provideroutput":
            test.provider_output = cell
        else:
            unsupported.add(f"the column {name}", record)
    return test


def _with_defaults(record: Record) -> Test:
    defaults, test = (
        msgspec.convert(_without_blanks(fields, record.document), Test)
        for fields in (record.document.get("defaultTest") or {}, record.fields)
    )
    given = {name: value for name, value in msgspec.structs.asdict(test).items() if value is not None}
    given.update(vars=defaults.vars | test.vars, options=defaults.options | test.options)
    inherited = [] if given["options"].pop("disableDefaultAsserts", False) else defaults.assertions
    return msgspec.structs.replace(defaults, **given | {"assertions": inherited + test.assertions})


def _without_blanks(fields: Any, document: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(fields, dict):
        raise BadInput(f"defaultTest is {fields!r}. Pawl opens no other file, so write it out in this one.")
    return {name: _resolved(value, document) for name, value in fields.items() if value is not None}


def _resolved(value: Any, document: Mapping[str, Any]) -> Any:
    if not (isinstance(value, dict) and "$ref" in value):
        return value
    file, _, pointer = str(value["$ref"]).partition("#")
    if file or not pointer or (target := value_at(document, pointer)) is MISSING:
        raise BadInput(f"the reference {value['$ref']!r} points at nothing in this file.")
    return target


def _flattened(assertions: list[dict[str, Any]], document: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A set without a threshold only asks that all its members pass."""
    flat = []
    for assertion in _objects(assertions, document):
        is_plain_set = assertion.get("type") == "assert-set" and "threshold" not in assertion
        flat += _objects(assertion.get("assert"), document) if is_plain_set else [assertion]
        if len(flat) > MAX_ASSERTIONS:
            raise BadInput(f"a test may have at most {MAX_ASSERTIONS} assertions.")
    return flat


def _objects(members: Any, document: Mapping[str, Any]) -> list[dict[str, Any]]:
    resolved = [_resolved(member, document) for member in msgspec.convert(members, list[Any])]
    return msgspec.convert(resolved, list[dict[str, Any]])


def _combinations(test: Test) -> list[dict[str, Any]]:
    """promptfoo runs a test once for each text in a variable's list."""
    expands = not test.options.get("disableVarExpansion")
    choices = [
        value if expands and isinstance(value, list) and value and isinstance(value[0], str) else [value]
        for value in test.vars.values()
    ]
    if math.prod(map(len, choices)) > MAX_COMBINATIONS:
        raise BadInput(f"the test's lists of variables make more than {MAX_COMBINATIONS:,} combinations.")
    return [dict(zip(test.vars, values, strict=True)) for values in product(*choices)]


def _is_file(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(("file://", "package:"))
