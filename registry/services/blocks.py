"""Publishing block versions."""

from typing import Any

from accounts.services.places import project_or_default
from audit.services.trail import record
from core import json_schema
from core.actors import Actor, Role
from core.errors import BadInput, Conflict, Invalid
from core.shapes import plain
from core.text import digest
from core.writes import write
from registry import templating
from registry.models import Block, BlockVersion
from registry.specs import BlockSpec
from registry.versions import is_newer, next_patch

_KEYS = {"prompt": ("template", "parameters"), "settings": ("values", "schema")}


def check_content(kind: str, content: dict[str, Any], path: str = "/content") -> None:
    needed, _ = _KEYS[kind]
    if needed not in content or not set(content) <= set(_KEYS[kind]):
        raise Invalid(path, f"a {kind} block needs `{needed}`, and takes nothing of the other kind")
    try:
        if kind == "prompt":
            templating.check(content["template"])
        problems = json_schema.violations(content["schema"], content["values"]) if "schema" in content else []
    except BadInput as error:
        raise Invalid(path, error.message) from error
    if problems:
        raise Invalid(f"{path}/values", *problems)


@write(Role.MEMBER)
def publish_block(actor: Actor, spec: BlockSpec) -> BlockVersion:
    content = plain(spec.content)
    check_content(spec.kind, content)
    block = Block.objects.related("latest").filter(name=spec.id).first()
    if block is None:
        block = Block.objects.create(name=spec.id, kind=spec.kind, project=project_or_default(actor, spec.project_id))
    elif not actor.can_read(block.project_id) or spec.project_id not in (None, block.project_id):
        raise Conflict(f"The id {spec.id!r} is taken in another project.", code="block-project-mismatch")
    elif block.kind != spec.kind:
        raise Invalid("/kind", f"{spec.id} is a {block.kind} block, and a block keeps its kind")
    elif block.versions.filter(version=spec.version).exists():
        raise Conflict(f"{spec.id} {spec.version} exists, and versions never change.", code="block-already-registered")
    if block.latest and "schema" in block.latest.content:
        check_content(spec.kind, {**content, "schema": block.latest.content["schema"]})
        content.setdefault("schema", block.latest.content["schema"])
    return _add_version(actor, block, spec.version, content, spec.description or "", actor.ref)


@write(Role.MEMBER)
def publish_candidate(actor: Actor, base: BlockVersion, content: dict[str, Any], author: str) -> BlockVersion:
    """A proposal's content as the block's next version, which ranges pass over until `release`."""
    block = Block.objects.related("latest").get(pk=base.block_id)
    version = next_patch((block.latest or base).version)
    block.unreleased.append(version)
    return _add_version(actor, block, version, {**base.content, **content}, base.description, author)


def release(version: BlockVersion) -> None:
    block = Block.objects.get(pk=version.block_id)
    if version.version in block.unreleased:
        block.unreleased.remove(version.version)
        block.save(update_fields=["unreleased"])


def _add_version(
    actor: Actor, block: Block, number: str, content: dict[str, Any], description: str, author: str
) -> BlockVersion:
    version = BlockVersion.objects.create(
        block=block, version=number, content=content, description=description, author=author
    )
    if block.latest is None or is_newer(number, than=block.latest.version):
        block.latest = version
    block.save(update_fields=["latest", "unreleased"])
    record(
        actor, "block.published", version, block.project_id, blockId=block.name, version=number, digest=digest(content)
    )
    return version
