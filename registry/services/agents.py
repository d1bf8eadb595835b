"""Publishing and deriving agent versions. Making one live is the promotions app's job."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from accounts.services.places import project_or_default
from audit.services.trail import record
from core.actors import Actor, Role
from core.errors import BadInput, Conflict, Invalid
from core.shapes import parse, plain
from core.text import digest
from core.writes import write
from registry.models import Agent, AgentVersion, Block, BlockVersion
from registry.services.blocks import check_content
from registry.specs import AgentSpec, Derivation, ModelSettings, PromptRef
from registry.versions import highest_in, is_newer, next_patch


def find_version(actor: Actor, agent: Agent, version: str) -> AgentVersion:
    return AgentVersion.objects.related("agent").find(actor, agent=agent, version=version)


def pinned_blocks(version: AgentVersion) -> dict[str, BlockVersion]:
    return {pinned.block.name: pinned for pinned in version.blocks.select_related("block").order_by("block__name")}


def check_model_settings(spec: dict[str, Any], block_name: str, content: dict[str, Any]) -> None:
    if spec.get("modelSettings", {}).get("id") == block_name:
        try:
            parse(content["values"], ModelSettings)
        except BadInput as error:
            raise Invalid("/modelSettings", error.message) from error


@write(Role.MEMBER)
def register_version(actor: Actor, spec: AgentSpec) -> AgentVersion:
    agent = Agent.objects.related("latest").filter(name=spec.id).first()
    if agent is None:
        agent = Agent.objects.create(name=spec.id, project=project_or_default(actor, spec.project_id))
    elif not actor.can_read(agent.project_id) or spec.project_id not in (None, agent.project_id):
        raise Conflict(f"The id {spec.id!r} is taken in another project.", code="agent-project-mismatch")
    elif agent.versions.filter(version=spec.version).exists():
        raise Conflict(f"{spec.id} {spec.version} exists, and versions never change.", code="agent-already-registered")
    references = [*(spec.settings or []), *([spec.model_settings] if spec.model_settings else [])]
    blocks = [_resolve(actor, "settings", ref.id, ref.version, "/settings") for ref in references]
    if len({pinned.block_id for pinned in blocks}) < len({pinned.pk for pinned in blocks}):
        raise Invalid("/settings", "one block is named at two versions")
    if isinstance(spec.instructions, PromptRef):
        blocks.append(_resolve(actor, "prompt", spec.instructions.prompt, spec.instructions.version, "/instructions"))
    else:
        check_content("prompt", {"template": spec.instructions}, "/instructions")
    stored = {key: value for key, value in plain(spec).items() if key not in ("id", "version", "projectId")}
    return _add_version(actor, agent, spec.version, stored, blocks, actor.ref)


@write(Role.MEMBER)
def derive_version(actor: Actor, agent: Agent, derivation: Derivation) -> AgentVersion:
    source = find_version(actor, agent, derivation.source)
    swaps = []
    for kind, group in (("prompt", "prompts"), ("settings", "settings")):
        for name, number in (getattr(derivation.pins, group) or {}).items():
            if name not in source.pins[group]:
                raise Invalid(f"/pins/{group}", f"{source} does not pin a {kind} block called {name}")
            swaps.append(_resolve(actor, kind, name, number, f"/pins/{group}"))
    if not swaps:
        raise Invalid("/pins", "name at least one block to swap")
    return swap_blocks(actor, source, swaps, author=actor.ref, label=derivation.label)


@write(Role.MEMBER)
def swap_blocks(
    actor: Actor,
    source: AgentVersion,
    swaps: Iterable[BlockVersion],
    *,
    author: str,
    label: str | None = None,
    proposal_id: UUID | None = None,
) -> AgentVersion:
    """The source with some pins swapped, numbered after the agent's highest version."""
    agent = Agent.objects.related("latest").get(pk=source.agent_id)
    blocks = {**pinned_blocks(source), **{swap.block.name: swap for swap in swaps}}
    origin = {"version": source.version, "reason": "edited", "by": author, "label": label, "proposalId": proposal_id}
    number = next_patch((agent.latest or source).version)
    derived_from = plain({key: value for key, value in origin.items() if value})
    return _add_version(actor, agent, number, source.spec, list(blocks.values()), author, derived_from)


def _resolve(actor: Actor, kind: str, name: str, wanted: str, path: str) -> BlockVersion:
    block = Block.objects.visible_to(actor).filter(name=name, kind=kind).first()
    if block is None:
        raise Invalid(path, f"there is no {kind} block called {name}")
    if exact := block.versions.filter(version=wanted).first():
        return exact
    number = highest_in(wanted, set(block.versions.values_list("version", flat=True)) - set(block.unreleased))
    if number is None:
        raise Invalid(path, f"{name} has no version that matches {wanted}")
    return block.versions.get(version=number)


def _add_version(
    actor: Actor,
    agent: Agent,
    number: str,
    spec: dict[str, Any],
    blocks: list[BlockVersion],
    author: str,
    derived_from: dict[str, Any] | None = None,
) -> AgentVersion:
    pins: dict[str, dict[str, str]] = {"tools": {}, "prompts": {}, "settings": {}}
    for pinned in blocks:
        check_model_settings(spec, pinned.block.name, pinned.content)
        pins["prompts" if pinned.block.kind == "prompt" else "settings"][pinned.block.name] = pinned.version
    version = AgentVersion.objects.create(
        agent=agent,
        version=number,
        spec=spec,
        pins=pins,
        pins_digest=f"sha256:{digest(pins)}",
        derived_from=derived_from,
        author=author,
    )
    version.blocks.add(*blocks)
    if agent.latest is None or is_newer(number, than=agent.latest.version):
        agent.latest = version
        agent.save(update_fields=["latest"])
    facts = {"agentId": agent.name, "version": number, "pins": pins, "digest": digest(spec)}
    record(actor, "agent.published", version, agent.project_id, **facts)
    return version
