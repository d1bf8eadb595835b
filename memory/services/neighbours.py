"""Findings on how a candidate stands to other memories in its namespace.

They name those by id and never quote them, so that erasing a memory leaves no copy here.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice

from django.utils import timezone

from memory.models import Candidate, MemoryVersion
from memory.services.embedding import unpack
from memory.services.indexes import index_of
from memory.specs import DESCRIPTIVE, TRUST
from memory.states import OPEN
from proposals.screening.findings import Finding

RULES = ("duplicate", "near-or-conflicting", "replaces-stronger", "replaces-newer")
MOST = 3
# Two pages on one subject are close without saying the same, so a long text has to be closer.
SHORT_WORDS, NEAR_IF_SHORT, NEAR = 40, 0.75, 0.95
# "City is Oslo" and "City is Lima" have a cosine of only 0.5, so there the shared wording has to tell.
NEAR_IF_WORDED_ALIKE, WORDED_ALIKE = 0.45, 0.6


def neighbours(candidate: Candidate) -> Iterator[Finding]:
    namespace = candidate.namespace
    with index_of(namespace) as index:
        live = index.live(namespace.revision, timezone.now().timestamp())
        hits = index.nearest(unpack(candidate.embedding, candidate.embedding_model), live, 10)
    cosines = {hit.key: hit.score for hit in hits if hit.score >= NEAR_IF_WORDED_ALIKE}
    versions = MemoryVersion.objects.related("lineage", "candidate").defer("candidate__source", "candidate__embedding")
    nearby = sorted(versions.filter(pk__in=cosines), key=lambda version: -cosines[version.pk])
    yield from islice(filter(None, (_compared(candidate, version, cosines[version.pk]) for version in nearby)), MOST)

    same_key = versions.filter(lineage__namespace=namespace, lineage__stable_key=candidate.stable_key, until=None)
    if candidate.stable_key and (replaced := same_key.first()):
        yield from _replacing(candidate, replaced)
    twins = namespace.candidates.filter(OPEN, text_digest=candidate.text_digest, created_at__lt=candidate.created_at)
    if twin := twins.values_list("pk", flat=True).first():
        yield Finding("duplicate", "warning", f"The earlier candidate {twin} says the same and is still open.")


def _compared(candidate: Candidate, version: MemoryVersion, cosine: float) -> Finding | None:
    from memory.retrieval.keywords import words

    other, key = version.candidate, version.lineage.stable_key
    is_same = candidate.text_digest == other.text_digest
    if key == candidate.stable_key:
        is_same = is_same and (candidate.payload, candidate.valid_until) == (other.payload, other.valid_until)
    if is_same:
        return Finding("duplicate", "warning", f"The active memory {key} says the same.", memory_id=version.pk)
    ours, theirs = words(candidate.text.casefold()), words(other.text.casefold())
    is_near = cosine >= NEAR
    if min(len(ours), len(theirs)) <= SHORT_WORDS:
        is_near = cosine >= NEAR_IF_SHORT or SequenceMatcher(None, ours, theirs).ratio() >= WORDED_ALIKE
    if is_near and key != candidate.stable_key:
        message = f"The active memory {key} is close and may conflict. Promote under that key to replace it."
        return Finding("near-or-conflicting", "warning", message, memory_id=version.pk)
    return None


def _replacing(candidate: Candidate, replaced: MemoryVersion) -> Iterator[Finding]:
    """Otherwise a fact that needs no review could take a policy's place by naming its key."""
    old = replaced.candidate
    governs = old.memory_class not in (*DESCRIPTIVE, candidate.memory_class)
    if governs or TRUST.index(old.trust_class) > TRUST.index(candidate.trust_class):
        message = f"This would replace a memory that carries more weight: {old.trust_class} {old.memory_class}."
        yield Finding("replaces-stronger", "warning", message, memory_id=replaced.pk)
    if old.created_at > candidate.created_at:
        message = "This would replace a memory that was proposed after it."
        yield Finding("replaces-newer", "warning", message, memory_id=replaced.pk)
