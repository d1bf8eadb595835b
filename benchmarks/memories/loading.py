"""Writes live memories straight into the database: these benchmarks measure search, not review."""

import json
from pathlib import Path

import numpy as np
from django.conf import settings
from django.utils import timezone

from accounts.scopes import ProjectScope
from core.writes import locked
from memory.models import Candidate, Lineage, MemoryVersion, Namespace
from proposals.models import Proposal


def load(namespace_id: str, folder: str) -> None:
    namespace, now = Namespace.unscoped.get(pk=namespace_id), timezone.now()
    texts, vectors = json.loads(Path(folder, "texts.json").read_text()), np.load(Path(folder, "vectors.npy"))
    applied = {"reviewed_at": now, "applied_at": now, **Proposal.scope_fields(ProjectScope(namespace.project_id))}
    content = {"memory_class": "fact", "trust_class": "observed", "embedding_model": settings.PAWL_EMBEDDING_MODEL}
    screened = {"screened_in": 0, **content}
    with locked(namespace.tenant_id):
        proposals = Proposal.objects.bulk_create(Proposal(family="memory", payload={}, **applied) for _ in texts)
        candidates = Candidate.objects.bulk_create(
            Candidate(pk=row.pk, proposal=row, namespace=namespace, text=text, embedding=vector.tobytes(), **screened)
            for row, text, vector in zip(proposals, texts, vectors, strict=True)
        )
        lineages = Lineage.objects.bulk_create(
            Lineage(namespace=namespace, stable_key=str(position)) for position in range(len(texts))
        )
        MemoryVersion.objects.bulk_create(
            MemoryVersion(namespace=namespace, lineage=lineage, candidate=candidate, version=1, since=revision)
            for revision, (lineage, candidate) in enumerate(zip(lineages, candidates, strict=True), 1)
        )
        Namespace.objects.filter(pk=namespace.pk).update(revision=len(texts))
