from datetime import datetime
from uuid import UUID

from accounts.api.filters import PlaceFilter
from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.api.filters import one_of, text
from core.shapes import JsonObject, Page, Shape
from registry import models
from registry.services.blocks import publish_block
from registry.specs import BlockSpec


class Block(Shape):
    id: str
    version: str
    kind: str
    content: JsonObject
    project_id: UUID
    published_at: datetime
    description: str = ""


class PublishedBlock(Shape):
    block_id: str
    version: str


class BlockFilter(PlaceFilter):
    kind = one_of("kind", models.Block.Kind.values)
    name = text("name", "startswith")


def present(block: models.Block, version: models.BlockVersion | None = None) -> Block:
    version = version or block.latest
    assert version is not None
    return Block(
        block.name,
        version.version,
        block.kind,
        version.content,
        block.project_id,
        version.created_at,
        version.description,
    )


class BlockViewSet(ApiViewSet):
    def _block(self, name: str) -> models.Block:
        return models.Block.objects.related("latest").find(self.actor, name=name)

    @endpoint("GET", "/v1/blocks", "blocks.list", filters=BlockFilter)
    def index(self) -> Page[Block]:
        """Each block at its highest version."""
        return self.page(models.Block.objects.related("latest").visible_to(self.actor), present)

    @endpoint("POST", "/v1/blocks", "blocks.publish", Role.MEMBER, status=201)
    def publish(self, body: BlockSpec) -> PublishedBlock:
        """Adds a version. Nothing goes live by being published."""
        return PublishedBlock(body.id, publish_block(self.actor, body).version)

    @endpoint("GET", "/v1/blocks/{block_id}", "blocks.get")
    def retrieve(self, block_id: str) -> Block:
        return present(self._block(block_id))

    @endpoint("GET", "/v1/blocks/{block_id}/versions", "blocks.versions.list")
    def versions(self, block_id: str) -> Page[Block]:
        block = self._block(block_id)
        return self.page(block.versions.all(), lambda version: present(block, version))

    @endpoint("GET", "/v1/blocks/{block_id}/versions/{version}", "blocks.versions.get")
    def version(self, block_id: str, version: str) -> Block:
        block = self._block(block_id)
        return present(block, models.BlockVersion.objects.find(self.actor, block=block, version=version))
