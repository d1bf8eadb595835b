"""Text and JSON that both databases can store."""

import hashlib
import re
from typing import Any

import msgspec

from core.errors import BadInput

MAX_JSON_DEPTH = 64
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def scrub(value: Any) -> Any:
    """Replaces NUL and lone surrogates with U+FFFD, for text that came from a model or an agent."""
    if isinstance(value, str):
        return _UNSTORABLE.sub("\ufffd", value)
    if isinstance(value, list):
        return [scrub(item) for item in value]
    if isinstance(value, dict):
        return {scrub(key): scrub(item) for key, item in value.items()}
    return value


def check_storable(value: Any, where: str = "$") -> None:
    """Refuses NUL, lone surrogates and deep nesting in what a user sent."""
    if (path := _unstorable_at(value, 0)) is not None:
        raise BadInput(f"Text may not hold a NUL character or a lone surrogate - at `{where}{path}`.")


def _unstorable_at(value: Any, depth: int) -> str | None:
    """The path is spelled only on the way back: a long key would otherwise be copied for each value under it."""
    if isinstance(value, str):
        return "" if _UNSTORABLE.search(value) else None
    if not isinstance(value, dict | list):
        return None
    if depth >= MAX_JSON_DEPTH:
        raise BadInput(f"JSON may nest at most {MAX_JSON_DEPTH} levels deep.")
    if isinstance(value, dict) and any(_unstorable_at(key, depth) is not None for key in value):
        return ""
    for step, item in value.items() if isinstance(value, dict) else enumerate(value):
        if (path := _unstorable_at(item, depth + 1)) is not None:
            return f".{step}{path}" if isinstance(value, dict) else f"[{step}]{path}"
    return None


def load_json(text: bytes | str) -> Any:
    """JSON from a user, checked so that it can be stored."""
    try:
        value = msgspec.json.decode(text)
    except RecursionError as error:
        raise BadInput(f"JSON may nest at most {MAX_JSON_DEPTH} levels deep.") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadInput(f"This is not valid JSON in UTF-8: {error}.") from error
    check_storable(value)
    return value


def digest(value: Any) -> str:
    """The SHA-256 of a value's JSON, with keys sorted and no spaces."""
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()
