"""Users' JSON Schemas, checked without fetching anything and with linear-time patterns."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

import jsonschema_rs
import msgspec
from jsonpointer import resolve_pointer

from core.errors import BadInput

MAX_SCHEMA_BYTES = 100_000
MAX_SCHEMA_NODES = 20_000
MAX_VIOLATIONS = 10
MAX_RECURSIVE_STEPS = 500_000

_ON_THE_VALUE = ("allOf", "anyOf", "oneOf", "not", "if", "then", "else")
_ON_ITS_PARTS = (
    *("items", "prefixItems", "additionalItems", "contains", "unevaluatedItems"),
    *("additionalProperties", "unevaluatedProperties"),
)


def check_schema(schema: Any) -> None:
    _validator(msgspec.json.encode(schema))


def violations(schema: Any, value: Any) -> list[str]:
    """What keeps the value from satisfying the schema; empty when it does."""
    encoded = msgspec.json.encode(schema)
    validator = _validator(encoded)
    if _is_recursive(encoded) and _takes_too_long(schema, value):
        return [f"/: checking this value against the recursive schema takes more than {MAX_RECURSIVE_STEPS:,} steps"]
    errors = islice(validator.iter_errors(value), MAX_VIOLATIONS)
    return [f"/{'/'.join(map(str, error.instance_path))}: {error.message[:300]}" for error in errors]


@lru_cache(maxsize=256)
def _validator(encoded: bytes) -> jsonschema_rs.Validator:
    if len(encoded) > MAX_SCHEMA_BYTES:
        raise BadInput(f"A JSON Schema may be at most {MAX_SCHEMA_BYTES:,} bytes.", code="invalid-schema")
    schema = msgspec.json.decode(encoded)
    try:
        if not isinstance(schema, dict | bool):
            raise ValueError("it must be an object")
        if sum(1 for _ in islice(_expanded(schema, schema, ()), MAX_SCHEMA_NODES + 1)) > MAX_SCHEMA_NODES:
            raise ValueError(f"with its references written out it has more than {MAX_SCHEMA_NODES:,} parts")
        return jsonschema_rs.validator_for(schema, offline=True, pattern_options=jsonschema_rs.RegexOptions())
    except (ValueError, RecursionError, jsonschema_rs.ReferencingError) as error:
        cause = str(error).partition("\n")[0][:300]
        raise BadInput(f"This JSON Schema cannot be used: {cause}.", code="invalid-schema") from error


@lru_cache(maxsize=256)
def _is_recursive(encoded: bytes) -> bool:
    schema = msgspec.json.decode(encoded)
    return any(_expanded(schema, schema, ()))


def _reference(node: Any) -> Any:
    return node.get("$ref", node.get("$dynamicRef", node.get("$recursiveRef"))) if isinstance(node, dict) else None


def _takes_too_long(schema: Any, value: Any) -> bool:
    """Counts the checks at their worst. Two branches that both recur double them with each level of the value."""
    waiting: list[tuple[Any, Any, tuple[str, ...]]] = [(schema, value, ())]
    steps = 0
    while waiting and steps <= MAX_RECURSIVE_STEPS:
        node, value, followed = waiting.pop()
        found: list[tuple[Any, Any, tuple[str, ...]]] = []
        if isinstance(node, list):
            found = [(child, value, followed) for child in node]
        elif isinstance(node, dict):
            if isinstance(reference := _reference(node), str) and reference not in followed:
                found.append((resolve_pointer(schema, reference[1:], None), value, (*followed, reference)))
            same = [node[key] for key in _ON_THE_VALUE if key in node]
            same += [*_table(node, "dependentSchemas").values(), *_table(node, "dependencies").values()]
            found += [(child, value, followed) for child in same]
            parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
            each = [*(node[key] for key in _ON_ITS_PARTS if key in node), *_table(node, "patternProperties").values()]
            found += islice(((child, part, ()) for child in each for part in parts), MAX_RECURSIVE_STEPS + 1)
            if isinstance(value, dict):
                found += [(child, value[key], ()) for key, child in _table(node, "properties").items() if key in value]
        waiting += found
        steps += len(found)
    return steps > MAX_RECURSIVE_STEPS


def _table(node: dict[str, Any], key: str) -> dict[str, Any]:
    return found if isinstance(found := node.get(key), dict) else {}


def _expanded(node: Any, root: Any, followed: tuple[str, ...]) -> Iterator[bool]:
    """Yields for each part whether it recurs. References are followed: a few can each double the work."""
    reference = _reference(node)
    yield reference in followed
    if isinstance(node, dict):
        if isinstance(reference, str) and reference not in followed:
            if reference != "#" and not reference.startswith("#/"):
                raise ValueError(f"`{reference}` is not a reference such as `#/$defs/name` into the same schema")
            yield from _expanded(resolve_pointer(root, reference[1:], None), root, (*followed, reference))
        node = [child for key, child in node.items() if key not in ("$defs", "definitions")]
    if isinstance(node, list):
        for child in node:
            yield from _expanded(child, root, followed)
