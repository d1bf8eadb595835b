"""The evidence on a candidate, gathered for its review page."""

from typing import Any
from uuid import UUID

from core.actors import Actor
from core.errors import InvalidTransition
from memory.evidence import Result
from memory.models import Candidate, Evaluation, MemoryVersion
from memory.services.advancing import why_not_releasable
from memory.services.evaluating import require_evaluable
from memory.states import with_state

_NEXT = {
    "proposed": ("info", "Not screened yet"),
    "screening": ("info", "Being screened"),
    "quarantined": ("bad", "Quarantined: agents cannot recall it"),
    "evaluating": ("info", "Screened, not evaluated yet"),
}
_BY_STATUS = {
    "pending": ("info", "Being evaluated"),
    "running": ("info", "Being evaluated"),
    "passed": ("good", "Nothing regressed"),
    "regressed": ("bad", "It breaks a scenario"),
    "inconclusive": ("warn", "The evaluation was inconclusive"),
    "failed": ("bad", "The evaluation failed"),
}


def dossier(actor: Actor, candidate_id: object) -> dict[str, Any]:
    candidate = with_state(actor).find(actor, pk=candidate_id)
    evaluation = Evaluation.objects.related("run").filter(run=candidate.proposal.eval_run_id).first()
    results, findings = evaluation.results if evaluation else [], candidate.findings
    named = {finding.memory_id for finding in findings} | {pk for result in results for pk in _moved(result)}
    memories = MemoryVersion.objects.related("candidate", "lineage").in_bulk(named - {None})
    labels = {pk: version.lineage.stable_key for pk, version in memories.items()} | {candidate.pk: "this candidate"}
    nearby = [memories[finding.memory_id] for finding in findings if finding.memory_id]
    return {
        "candidate": candidate,
        "findings": [(finding, memories.get(finding.memory_id)) for finding in findings],
        "evaluation": evaluation,
        "results": [(result, _shift(result, labels)) for result in results if _is_worth_showing(result)],
        "version": candidate.versions.order_by("-version").first(),
        "can_evaluate": _can_evaluate(candidate),
        "can_release": candidate.state == "quarantined" and not why_not_releasable(candidate),
        "replaceable": [near for near in nearby if near.active and near.lineage.stable_key != candidate.stable_key],
        "is_open": not (candidate.proposal.closed_as or candidate.proposal.applied_at or candidate.state == "expired"),
        "summary": _summary(candidate, evaluation),
    }


def _is_worth_showing(result: Result) -> bool:
    return result.outcome != "unchanged"


def _moved(result: Result) -> set[UUID]:
    return set(result.baseline.memory_ids) ^ set(result.candidate.memory_ids)


def _shift(result: Result, labels: dict[UUID, str]) -> list[str]:
    before, after = result.baseline.memory_ids, result.candidate.memory_ids
    return [
        *(f"Recalls {labels[pk]} at rank {rank}" for rank, pk in enumerate(after, 1) if pk not in before),
        *(f"No longer recalls {labels[pk]}" for pk in before if pk not in after),
    ]


def _can_evaluate(candidate: Candidate) -> bool:
    try:
        require_evaluable(candidate)
    except InvalidTransition:
        return False
    return True


def _summary(candidate: Candidate, evaluation: Evaluation | None) -> dict[str, str]:
    concerns = [finding.message for finding in candidate.findings if finding.severity != "info"]
    if evaluation is None or candidate.state == "quarantined":
        tone, headline = _NEXT.get(candidate.state, ("info", "Not evaluated"))
        return {"tone": tone, "headline": headline, "detail": candidate.screening_error or " ".join(concerns[:1])}
    tone, headline = _BY_STATUS[evaluation.status]
    if evaluation.status == "passed" and not any(result.scenario_id for result in evaluation.results):
        tone, headline = "warn", "No scenario checked it"
    if evaluation.status == "passed" and concerns:
        tone, headline = "warn", f"{headline}, and screening wants a closer look"
    return {"tone": tone, "headline": headline, "detail": " ".join([evaluation.run.reason, *concerns[:1]])}
