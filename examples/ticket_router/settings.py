"""The router's settings block. Every key changes its answers, so every key is tunable."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

BLOCK_ID = "ticket-router.settings"
Features = Literal["words", "word-pairs", "characters"]


class Settings(msgspec.Struct, rename="camel", forbid_unknown_fields=True, frozen=True):
    """The defaults are a plausible first guess, and leave room to improve."""

    features: Annotated[Features, Meta(description="The pieces of text that tickets are compared by.")] = "words"
    neighbours: Annotated[int, Meta(ge=1, le=30, description="How many similar tickets vote.")] = 1
    rarity_weight: Annotated[float, Meta(ge=0, le=2, description="How much more a rare piece counts.")] = 0.0
    sharpness: Annotated[float, Meta(ge=0, le=8, description="How much more a closer ticket's vote counts.")] = 0.0
    min_similarity: Annotated[float, Meta(ge=0, le=0.6, description="Below this, the ticket goes to triage.")] = 0.0

    def values(self) -> dict[str, Any]:
        values: dict[str, Any] = msgspec.to_builtins(self)
        return values


def schema() -> dict[str, Any]:
    properties = msgspec.json.schema(Settings)["$defs"]["Settings"]["properties"]
    return {
        "type": "object",
        "properties": {key: {**rules, "x-tunable": True} for key, rules in properties.items()},
        "required": list(properties),
        "additionalProperties": False,
    }
