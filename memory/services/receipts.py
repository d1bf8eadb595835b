"""Who read what."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.utils import timezone

from core.actors import Actor
from core.models import TenantQuerySet
from core.shapes import Shape
from core.writes import remove_in_pieces
from memory.models import LastRead, MemoryVersion, Namespace, ReadReceipt
from registry.models import Agent


class SeenRevision(Shape):
    namespace_id: UUID
    namespace: str
    revision: int
    current_revision: int
    read_at: datetime


def reads_of(version: MemoryVersion) -> TenantQuerySet[ReadReceipt]:
    since = ReadReceipt.objects.related("agent").filter(namespace=version.namespace_id)
    return since.filter(created_at__gte=version.created_at, memory_ids__contains=str(version.pk))


def last_seen(actor: Actor, agents: Iterable[Agent]) -> dict[UUID, list[SeenRevision]]:
    seen = defaultdict(list)
    for read in LastRead.objects.related("namespace").visible_to(actor).filter(agent__in=agents).order_by("created_at"):
        namespace = read.namespace
        seen[read.agent_id].append(
            SeenRevision(namespace.pk, namespace.name, read.revision, namespace.revision, read.created_at)
        )
    return seen


def remove_old_receipts() -> None:
    kept_since = timezone.now() - timedelta(days=settings.PAWL_RECEIPT_DAYS)
    # By namespace, as their index is.
    remove_in_pieces(ReadReceipt.unscoped.filter(namespace__in=Namespace.objects.all(), created_at__lt=kept_since))
