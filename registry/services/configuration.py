"""Everything that an agent version tells its agent."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from registry import templating
from registry.models import AgentVersion
from registry.services.agents import pinned_blocks
from registry.specs import PASSED_THROUGH


@dataclass(frozen=True)
class Configuration:
    template: str
    parameters: list[dict[str, Any]]
    settings: dict[str, dict[str, Any]]
    """Values by block id, the model-settings block among them."""
    prompt_block: str | None
    model_settings_block: str | None
    extras: dict[str, Any]

    @property
    def model_settings(self) -> dict[str, Any]:
        return self.settings[self.model_settings_block] if self.model_settings_block else {}

    def overridden(
        self, prompts: Mapping[str, str] | None = None, settings: Mapping[str, dict[str, Any]] | None = None
    ) -> "Configuration":
        """With other content for some of its blocks: templates and values, each by block id."""
        template = (prompts or {}).get(self.prompt_block or "", self.template)
        return replace(self, template=template, settings={**self.settings, **(settings or {})})

    def render(self, given: Any) -> str:
        return templating.render(self.template, self.parameters, self.settings, given)


def configuration_of(version: AgentVersion) -> Configuration:
    spec, blocks = version.spec, pinned_blocks(version)
    prompt_block = next(iter(version.pins["prompts"]), None)
    prompt = blocks[prompt_block].content if prompt_block else {"template": spec["instructions"]}
    return Configuration(
        template=prompt["template"],
        parameters=prompt.get("parameters", spec.get("parameters", [])),
        settings={name: pinned.content["values"] for name, pinned in blocks.items() if name != prompt_block},
        prompt_block=prompt_block,
        model_settings_block=spec.get("modelSettings", {}).get("id"),
        extras={key: spec[key] for key in PASSED_THROUGH if spec.get(key)},
    )
