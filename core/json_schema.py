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


def check_schema(schema: Any) -> None:
    _validator(msgspec.json.encode(schema))


def violations(schema: Any, value: Any) -> list[str]:
    """What keeps the value from satisfying the schema; empty when it does."""
    errors = islice(_validator(msgspec.json.encode(schema)).iter_errors(value), MAX_VIOLATIONS)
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


def _expanded(node: Any, root: Any, followed: tuple[str, ...]) -> Iterator[None]:
    """Yields once for each part, following references: a few that each double the work take exponential time."""
    yield None
    if isinstance(node, dict):
        reference = node.get("$ref", node.get("$dynamicRef"))
        if isinstance(reference, str) and reference not in followed:
            if reference != "#" and not reference.startswith("#/"):
                raise ValueError(f"`{reference}` is not a reference such as `#/$defs/name` into the same schema")
            yield from _expanded(resolve_pointer(root, reference[1:], None), root, (*followed, reference))
        node = [child for key, child in node.items() if key not in ("$defs", "definitions")]
    if isinstance(node, list):
        for child in node:
            yield from _expanded(child, root, followed)
