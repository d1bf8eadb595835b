"""An agent in one step, for someone who starts from a prompt and some settings."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from core.actors import Actor, Role
from core.errors import Conflict
from core.writes import write
from promotions.services.live import publish_agent
from registry.models import Agent, AgentVersion
from registry.services.blocks import publish_block
from registry.specs import AgentSpec, BlockContent, BlockRef, BlockSpec, PromptRef

FIRST = "1.0.0"


@dataclass(frozen=True)
class NewAgent:
    id: str
    project_id: UUID
    prompt: str
    settings: dict[str, Any] | None = None
    schema: dict[str, Any] | None = None
    model_settings: dict[str, Any] | None = None


@write(Role.MEMBER)
def create_agent(actor: Actor, new: NewAgent) -> AgentVersion:
    """Each part becomes a block named after the agent, so that each can be changed by a proposal."""
    if Agent.objects.filter(name=new.id).exists():
        raise Conflict(f"The id {new.id!r} is taken.", code="agent-already-registered")

    def block(part: str, content: BlockContent) -> BlockRef:
        name = f"{new.id}.{part}"
        kind = "prompt" if part == "prompt" else "settings"
        publish_block(actor, BlockSpec(name, FIRST, kind, content, project_id=new.project_id))  # type: ignore[arg-type]
        return BlockRef(name, FIRST)

    prompt = PromptRef(block("prompt", BlockContent(template=new.prompt)).id, FIRST)
    spec = AgentSpec(id=new.id, version=FIRST, name=new.id, instructions=prompt, project_id=new.project_id)
    if new.settings is not None or new.schema is not None:
        spec.settings = [block("settings", BlockContent(values=new.settings or {}, schema=new.schema))]
    if new.model_settings is not None:
        spec.model_settings = block("model", BlockContent(values=new.model_settings))
    return publish_agent(actor, spec)
