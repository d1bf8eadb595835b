from functools import lru_cache
from typing import Any

from liquid import BoundTemplate, Environment, StrictUndefined
from liquid.exceptions import LiquidError

from pawl_client.errors import RenderError
from pawl_client.shapes import Shape

_liquid = Environment(undefined=StrictUndefined)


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
    default: Any = None


class Live(Shape, frozen=True):
    """The agent version that serves a scope. It is shared through the cache: do not change `settings`."""

    agent_id: str
    version: str
    instructions: str
    settings: dict[str, dict[str, Any]]
    parameters: list[Parameter] = []

    def render(self, input: Any) -> str:
        """The prompt for this input, exactly as a replay would get it."""
        defaults = {each.name: each.default for each in self.parameters if each.default is not None}
        variables = {
            **defaults,
            **(input if isinstance(input, dict) else {}),
            "input": input,
            "settings": self.settings,
        }
        try:
            return _parse(self.instructions).render(variables)
        except LiquidError as error:
            raise RenderError(f"The prompt of {self.agent_id} {self.version}: {error.message}") from error

    def turn(self, input: Any) -> Turn:
        return Turn(input=input, instructions=self.render(input), settings=self.settings)
