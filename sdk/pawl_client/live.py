from functools import lru_cache
from typing import Any

import msgspec
from liquid import BoundTemplate, Environment, FalsyStrictUndefined
from liquid.exceptions import LiquidError

from pawl_client.errors import RenderError
from pawl_client.shapes import Shape


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


class _PrintsAsJson(dict[str, Any]):
    __str__ = _json


def _for_liquid(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_for_liquid, value))
    return (
        _PrintsAsJson(zip(value, map(_for_liquid, value.values()), strict=True)) if isinstance(value, dict) else value
    )


_liquid = Environment(undefined=FalsyStrictUndefined)
_liquid.add_filter("json", _json)


@lru_cache(maxsize=128)
def _parse(template: str) -> BoundTemplate:
    return _liquid.from_string(template)


class Turn(Shape, frozen=True, kw_only=True):
    """All that an agent needs for one answer, the same in production and in a replay."""

    input: Any
    instructions: str
    settings: dict[str, dict[str, Any]]
    memories: list[Any] = []


class Parameter(Shape, frozen=True):
    name: str
    default: Any = msgspec.UNSET


class Live(Shape, frozen=True):
    """The agent version that serves a scope. It is shared through the cache: do not change `settings`."""

    agent_id: str
    version: str
    instructions: str
    settings: dict[str, dict[str, Any]]
    parameters: list[Parameter] = []

    def render(self, input: Any) -> str:
        """The prompt for this input, exactly as a replay would get it."""
        # Through JSON, as the recorded run will be: a date or a dataclass must read the same in both.
        input = msgspec.json.decode(_json(input))
        variables = {each.name: each.default for each in self.parameters if each.default is not msgspec.UNSET}
        variables |= {"input": input, **(input if isinstance(input, dict) else {}), "settings": self.settings}
        try:
            return _parse(self.instructions).render(_for_liquid(variables))
        except (LiquidError, ArithmeticError, TypeError, ValueError) as error:
            cause = getattr(error, "message", error)
            raise RenderError(f"The prompt of {self.agent_id} {self.version}: {cause}") from error

    def turn(self, input: Any) -> Turn:
        return Turn(input=input, instructions=self.render(input), settings=self.settings)
