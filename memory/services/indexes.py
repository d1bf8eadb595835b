"""Each process's search indexes, kept in step with the database."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple
from uuid import UUID

from cachetools import LRUCache
from django.conf import settings

from core.bulk import read_rows, with_zone
from memory.models import Candidate, MemoryVersion, Namespace
from memory.services.embedding import unpack

if TYPE_CHECKING:
    from memory.retrieval.index import Index

KEPT_NAMESPACES = 512
# Rows added for candidates are dead weight afterwards, so the index is built anew once it has too many.
SPARE_ROWS = 1000


class _Stored(NamedTuple):
    pk: UUID
    since: int
    text: str
    embedding: Any
    embedding_model: str
    valid_until: datetime | None


class _Synced:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.model = ""
        self.epoch: UUID | None = None
        self.revision = self.candidates = 0

    def catch_up(self, namespace: Namespace) -> None:
        from memory.retrieval.index import Index

        model, self.model = self.model, ""  # Stays empty if this fails halfway, which forces a fresh start.
        if model != settings.PAWL_EMBEDDING_MODEL or self.candidates > SPARE_ROWS + self.revision // 4:
            self.index: Index[UUID] = Index()
            self.revision = self.candidates = 0
        elif self.epoch != namespace.index_epoch:
            erased = Candidate.unscoped.filter(namespace=namespace, erased_at__isnull=False)
            self.index.forget(pk for ids in erased.values_list("pk", "versions") for pk in ids)
        if self.revision < namespace.revision:
            self._load(namespace, (self.revision + 1, namespace.revision))
            self.revision = namespace.revision
        self.model, self.epoch = settings.PAWL_EMBEDDING_MODEL, namespace.index_epoch

    def _load(self, namespace: Namespace, revisions: tuple[int, int]) -> None:
        versions = MemoryVersion.objects.filter(namespace=namespace)
        content = (f"candidate__{name}" for name in _Stored._fields[2:])
        begun = versions.filter(since__range=revisions, candidate__erased_at=None).order_by("since")
        for row in read_rows(begun.values_list("pk", "since", *content), _Stored, streaming=True):
            vector = unpack(row.embedding, row.embedding_model)
            self.index.add(row.pk, row.text, vector, row.since, _seconds(row.valid_until))
        for pk, until in versions.filter(until__range=revisions).values_list("pk", "until"):
            if until and pk in self.index:
                self.index.end(pk, until)


_indexes: LRUCache[UUID, _Synced] = LRUCache(KEPT_NAMESPACES)
_finding = threading.Lock()


@contextmanager
def index_of(namespace: Namespace, candidate: Candidate | None = None) -> Iterator["Index[UUID]"]:
    """The index up to at least the namespace's revision, keyed by version id. It also gets a row for `candidate`.

    The index outlives a rollback, so call this before a transaction changes the namespace, never after.
    """
    with _finding:
        synced = _indexes.get(namespace.pk) or _indexes.setdefault(namespace.pk, _Synced())
    with synced.lock:
        synced.catch_up(namespace)
        if candidate and candidate.pk not in synced.index:
            synced.index.add(candidate.pk, candidate.text, unpack(candidate.embedding, candidate.embedding_model))
            synced.candidates += 1
        yield synced.index


def load_index(namespace: Namespace) -> None:
    """For before the tenant's lock is taken, when the index may be needed under it."""
    with index_of(namespace):
        pass


def _seconds(moment: datetime | None) -> float:
    return with_zone(moment).timestamp() if moment else math.inf
