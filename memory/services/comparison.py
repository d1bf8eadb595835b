"""Searches a namespace with and without a candidate."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.utils import timezone
from msgspec import structs

from core.shapes import parse
from memory.evidence import Recall, Result, outcome_of, unmet
from memory.models import Candidate, MemoryVersion, Namespace
from memory.services.embedding import embed_query
from memory.services.indexes import index_of
from memory.services.search import CONSOLE, Recalled, recalled
from memory.specs import ScenarioSpec

RECENT_QUERIES = 20


@dataclass(frozen=True)
class Probe:
    """A scenario, or a real query as a scenario that expects nothing."""

    scenario_id: UUID | None
    spec: ScenarioSpec


@dataclass(frozen=True)
class Compared:
    probe: Probe
    before: list[Recalled]
    after: list[Recalled]

    def result(self) -> Result:
        spec = self.probe.spec
        sides = [
            Recall(
                [memory.id for memory in side],
                unmet(spec.expect, [m.stable_key for m in side], [[m.canonical_text, m.payload] for m in side]),
            )
            for side in (self.before, self.after)
        ]
        result = Result(self.probe.scenario_id, spec.name, spec.query, "unchanged", sides[0], sides[1], [])
        return structs.replace(result, outcome=outcome_of(result))


def scenarios_of(namespace: Namespace) -> list[Probe]:
    return [Probe(row.pk, parse(row.spec, ScenarioSpec)) for row in namespace.scenarios.order_by("created_at", "pk")]


def recent_queries(namespace: Namespace) -> list[Probe]:
    latest = (
        namespace.receipts.exclude(query="")
        .exclude(purpose=CONSOLE)
        .order_by("-created_at")
        .values_list("query", flat=True)[:500]
    )
    return [
        Probe(None, ScenarioSpec("A recent query", query)) for query in list(dict.fromkeys(latest))[:RECENT_QUERIES]
    ]


def compare(candidate: Candidate, stable_key: str, revision: int, probes: Sequence[Probe]) -> list[Compared]:
    """What each probe finds at `revision`, and what it would find were the candidate live under `stable_key`."""
    if not probes:
        return []
    namespace, now = candidate.namespace, timezone.now().timestamp()
    versions = MemoryVersion.objects.filter(lineage__namespace=namespace, lineage__stable_key=stable_key)
    replaced = list(versions.values_list("pk", flat=True))
    searches = []
    for probe in probes:
        query, vector = probe.spec.query, embed_query(probe.spec.query)
        with index_of(namespace, candidate) as index:
            masks = index.live(revision, now), index.live(revision, now, plus=[candidate.pk], minus=replaced)
            searches.append([index.search(query, vector, mask, probe.spec.limit) for mask in masks])
    known = recalled({hit.key for sides in searches for hits in sides for hit in hits})
    known[candidate.pk] = Recalled(
        id=candidate.pk,
        lineage_id=None,
        candidate_id=candidate.pk,
        stable_key=stable_key,
        version=len(replaced) + 1,
        memory_class=candidate.memory_class,
        trust_class=candidate.trust_class,
        canonical_text=candidate.text,
        payload=candidate.payload,
        valid_until=candidate.valid_until,
        score=0,
    )
    return [
        Compared(probe, *([known[hit.key] for hit in hits if hit.key in known] for hits in sides))
        for probe, sides in zip(probes, searches, strict=True)
    ]
