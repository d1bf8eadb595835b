"""Texts with their embeddings, and a namespace that holds them."""

import hashlib
import json
from pathlib import Path
from uuid import uuid4

import numpy as np

from benchmarks.harness.pawl import Pawl, Tenant
from memory.retrieval.embedder import Vectors, load_embedder


def embedded(texts: list[str], cache: Path | None) -> Vectors:
    if cache is None:
        return load_embedder().embed(texts)
    file = cache / f"{hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]}.npy"
    if not file.exists():
        cache.mkdir(parents=True, exist_ok=True)
        np.save(file, embedded(texts, None))
    return np.asarray(np.load(file))


def namespace_of(pawl: Pawl, tenant: Tenant, texts: list[str], vectors: Vectors) -> str:
    """Its id. The stable key of a memory is its text's position."""
    namespace: str = tenant.admin.call("POST", "/v1/namespaces", {"name": uuid4().hex})["id"]
    (pawl.folder / "texts.json").write_text(json.dumps(texts))
    np.save(pawl.folder / "vectors.npy", vectors)
    script = f"from benchmarks.memories.loading import load; load({namespace!r}, {str(pawl.folder)!r})"
    pawl.command("shell", "--no-imports", "-c", script)
    return namespace
