"""What a block, an agent, a provider and a runner are made from."""

from typing import Annotated, Any, Literal
from uuid import UUID

import msgspec
from msgspec import UNSET, Meta

from core.shapes import Description, Identifier, JsonObject, Name, Semver, Shape, Url, matching
from core.signing import WebhookSecret

Template = Annotated[str, Meta(min_length=1, max_length=500_000)]
VersionRange = Annotated[str, Meta(min_length=1, max_length=100, description="Such as 1.2.0 or ^1.0.0.")]
Concurrency = Annotated[int, Meta(ge=1, le=1024)]


class Parameter(Shape):
    name: Name
    type: Literal["string", "number", "boolean", "date"]
    description: Description | None = None
    required: bool | None = None
    default: Any = UNSET


class BlockContent(Shape):
    """`template` and `parameters` for a prompt; `values` and `schema` for settings."""

    template: Template | None = None
    parameters: list[Parameter] | None = None
    values: JsonObject | None = None
    schema: JsonObject | None = None


class BlockSpec(Shape):
    id: Identifier
    version: Semver
    kind: Literal["prompt", "settings"]
    content: BlockContent
    description: Description | None = None
    project_id: UUID | None = None


class PromptRef(Shape):
    prompt: Identifier
    version: VersionRange


class BlockRef(Shape):
    id: Identifier
    version: VersionRange


class AgentSpec(Shape, kw_only=True):
    id: Identifier
    version: Semver
    name: Name
    instructions: Template | PromptRef
    description: Description | None = None
    project_id: UUID | None = None
    parameters: list[Parameter] | None = None
    settings: Annotated[list[BlockRef], Meta(max_length=100)] | None = None
    model_settings: BlockRef | None = None
    tags: list[Name] | None = None
    # Pawl does not read the rest. It stores them and passes them to the runner.
    capabilities: list[JsonObject] | None = None
    tools: list[BlockRef] | None = None
    retrieval: list[JsonObject] | None = None
    guardrails: list[str] | None = None
    memory: JsonObject | None = None
    preferred_provider: Name | None = None
    preferred_model: Name | None = None
    conversation_policy: JsonObject | None = None
    budget: JsonObject | None = None
    output: JsonObject | None = None
    tool_errors: JsonObject | None = None


PASSED_THROUGH = AgentSpec.__struct_encode_fields__[AgentSpec.__struct_fields__.index("capabilities") :]


class ModelSettings(Shape, forbid_unknown_fields=False):
    model: Name | None = None
    temperature: Annotated[float, Meta(ge=0, le=2)] | None = None
    max_output_tokens: Annotated[int, Meta(ge=1, le=10_000_000)] | None = None


class PinSwaps(Shape):
    prompts: dict[str, str] | None = None
    settings: dict[str, str] | None = None


class Derivation(Shape):
    source: str = msgspec.field(name="from")
    pins: PinSwaps = msgspec.field()
    label: Name | None = None
    project_id: UUID | None = None


class Price(Shape):
    """US dollars for a million tokens."""

    input: Annotated[float, Meta(ge=0, le=1e6)]
    output: Annotated[float, Meta(ge=0, le=1e6)]
    cached_input: Annotated[float, Meta(ge=0, le=1e6)] | None = None


class ProviderSpec(Shape):
    id: Identifier
    kind: Literal["openai", "anthropic"]
    base_url: Url | None = None
    api_key: Annotated[str, matching(r"[!-~]{0,2000}")] | None = None
    prices: Annotated[dict[str, Price], Meta(description="By model.")] | None = None
    concurrency: Concurrency = 32


class HttpRunnerSpec(Shape, tag_field="kind", tag="http"):
    url: Url
    concurrency: Concurrency = 8
    secret: WebhookSecret | None = None


class ModelRunnerSpec(Shape, tag_field="kind", tag="model"):
    provider_id: str
    model: Name
    concurrency: Concurrency = 8


RunnerSpec = HttpRunnerSpec | ModelRunnerSpec
