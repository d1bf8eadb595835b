"""The configured embedding model. Its libraries load with the first call, not with this module."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, cast

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache

from core.errors import ProviderUnavailable
from core.text import digest
from memory.models import Candidate

if TYPE_CHECKING:
    from memory.retrieval.embedder import Embedder, Vectors


def embedder() -> "Embedder":
    from memory.retrieval.embedder import load_embedder

    return load_embedder(settings.PAWL_EMBEDDING_MODEL)


def embed_query(query: str) -> "Vectors":
    """For a scenario's query, which comes back with every evaluation and promotion."""
    return _remembered(embedder(), query)


@lru_cache(maxsize=2048)
def _remembered(model: "Embedder", text: str) -> "Vectors":
    return model.embed_one(text)


def embed_and_keep(texts: Sequence[str]) -> "Vectors":
    """For fixed texts that every process needs, and would otherwise spend seconds on after each start."""
    model, kept = embedder(), FileBasedCache(str(settings.PAWL_DATA_DIR / "cache"), {"TIMEOUT": None})
    # The first vector tells one model from another under the same name.
    key = digest([texts, model.embed_one(texts[0]).tobytes()])
    return cast("Vectors", kept.get_or_set(key, lambda: model.embed(texts)))


def embed_into(candidate: Candidate) -> None:
    model = embedder()
    candidate.embedding, candidate.embedding_model = (
        model.embed_one(candidate.text).astype("<f4").tobytes(),
        model.model,
    )


def unpack(stored: bytes | memoryview, model: str) -> "Vectors":
    import numpy as np

    if model != settings.PAWL_EMBEDDING_MODEL:
        raise ProviderUnavailable(
            f"These memories were embedded with {model}, but the server uses {settings.PAWL_EMBEDDING_MODEL}. "
            "Run `pawl reembed` for this tenant."
        )
    return np.frombuffer(stored, "<f4")


def reembed() -> int:
    """Gives the tenant's memories vectors from the configured model. Safe to interrupt and run again."""
    outdated = Candidate.objects.exclude(embedding_model__in=["", settings.PAWL_EMBEDDING_MODEL]).only("text")
    count = 0
    while batch := list(outdated[:200]):
        for candidate in batch:
            embed_into(candidate)
            # Not one that was erased in the meantime.
            count += Candidate.objects.filter(pk=candidate.pk, erased_at=None).update(
                embedding=candidate.embedding, embedding_model=candidate.embedding_model
            )
    return count
