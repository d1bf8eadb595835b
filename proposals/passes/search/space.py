"""The keys of a settings schema that a pass may tune, and the values each can take."""

import math
from typing import Any

from msgspec import Struct

MARKS = ("x-tunable", "x-kindgi-tunable")


class Choice(Struct):
    options: list[Any]


class Range(Struct):
    low: float
    high: float
    step: float | None
    whole: bool


class TunableBlock(Struct):
    block_id: str
    values: dict[str, Any]
    schema: dict[str, Any]
    keys: dict[str, Choice | Range]


def marked_keys(schema: dict[str, Any]) -> dict[str, dict[str, Any]]:
    return {
        key: rules
        for key, rules in schema.get("properties", {}).items()
        if isinstance(rules, dict) and any(rules.get(mark) is True for mark in MARKS)
    }


def tunable_keys(schema: dict[str, Any]) -> dict[str, Choice | Range]:
    domains = {key: _domain(rules) for key, rules in marked_keys(schema).items()}
    return {key: domain for key, domain in domains.items() if domain}


def _domain(rules: dict[str, Any]) -> Choice | Range | None:
    if "enum" in rules:
        return Choice(rules["enum"]) if len(rules["enum"]) > 1 else None
    types = rules["type"] if isinstance(rules.get("type"), list) else [rules.get("type")]
    if "boolean" in types:
        return Choice([False, True])
    low, high = rules.get("minimum", rules.get("exclusiveMinimum")), rules.get("maximum", rules.get("exclusiveMaximum"))
    if not {"integer", "number"} & set(types) or low is None or high is None:
        return None
    # Beyond this, floats skip whole numbers and a range's width can overflow.
    low, high = max(low, -(2**53)), min(high, 2**53)
    whole = "number" not in types
    step = rules.get("multipleOf", 1 if whole else None)
    if step and 1e-9 < step < 2**53:
        low, high = math.ceil(low / step - 1e-9) * step, math.floor(high / step + 1e-9) * step
    else:
        step = None
    # An excluded end stays in the range: every candidate is checked against the whole schema anyway.
    return Range(low, high, step, whole) if low < high else None
