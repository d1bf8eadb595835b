"""Screening a candidate, and what follows from it."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from core.actors import Actor, Role
from core.errors import InvalidTransition, ProviderUnavailable
from core.jobs import Again, job
from core.shapes import plain
from core.tenancy import current_tenant_id
from core.writes import write
from memory.models import Candidate
from memory.services import evaluating
from memory.services.embedding import embed_into
from memory.services.screening import examine
from memory.states import require_state, with_state
from proposals.models import Proposal
from proposals.screening.findings import Finding
from proposals.services import outcomes, records

KEEP_TRYING, PAUSE_SECONDS = timedelta(hours=1), 60


@dataclass(frozen=True)
class Examined:
    candidate: Candidate
    findings: list[Finding]


def _unscreened(actor: Actor, candidate_id: object) -> Candidate:
    candidate = with_state(actor).find(actor, pk=candidate_id)
    # One that was quarantined on arrival for a secret can still be screened for the rest, and stays quarantined.
    if candidate.state != "quarantined" or candidate.screened_in is not None or candidate.erased_at:
        require_state(candidate, "screened", "proposed", "screening")
    return candidate


def examine_candidate(actor: Actor, candidate_id: object) -> Examined:
    """The slow half of screening, which writes nothing. Follow it with `record_screening`."""
    actor.require(Role.REVIEWER)
    candidate = _unscreened(actor, candidate_id)
    embed_into(candidate)
    return Examined(candidate, examine(candidate))


@write(Role.REVIEWER)
def record_screening(actor: Actor, examined: Examined) -> None:
    candidate, seen = _unscreened(actor, examined.candidate.pk), examined.candidate
    findings = [*candidate.findings, *examined.findings]
    candidate.embedding, candidate.embedding_model = seen.embedding, seen.embedding_model
    candidate.findings_data, candidate.screened_in = plain(findings), seen.namespace.revision
    candidate.screening_error = ""
    candidate.save(update_fields=["embedding", "embedding_model", "findings_data", "screened_in", "screening_error"])
    records.log(actor, candidate.proposal, "screened", findings={found.rule_id: found.severity for found in findings})
    if candidate.state == "quarantined":
        return
    if critical := sorted({found.rule_id for found in findings if found.severity == "critical"}):
        outcomes.close(actor, candidate.proposal, Proposal.Closed.QUARANTINED, f"Screening: {', '.join(critical)}.")
    elif candidate.namespace.auto_advance:
        evaluating.start(actor, candidate)


def screen(actor: Actor, candidate_id: object) -> None:
    record_screening(actor, examine_candidate(actor, candidate_id))


@job("memory.screen", on_give_up=lambda key, error: _note_failure(key, error))
def screen_on_arrival(candidate_id: str) -> Again | None:
    tenant_id = current_tenant_id()
    assert tenant_id is not None
    try:
        screen(Actor.system(tenant_id), candidate_id)
    except InvalidTransition:
        return None  # Someone got there first.
    except ProviderUnavailable as error:
        _note_failure(candidate_id, error.message)
        if Candidate.objects.filter(pk=candidate_id, created_at__gt=timezone.now() - KEEP_TRYING).exists():
            return Again(PAUSE_SECONDS)
    return None


def _note_failure(candidate_id: str, error: str) -> None:
    Candidate.objects.filter(pk=candidate_id, screened_in=None).update(screening_error=error)


@write(Role.ADMIN)
def release(actor: Actor, candidate_id: object, reason: str) -> None:
    """Lets a false alarm go on to evaluation. It keeps its findings, so a person still has to approve it."""
    candidate = with_state(actor).find(actor, pk=candidate_id)
    require_state(candidate, "released", "quarantined")
    if obstacle := why_not_releasable(candidate):
        raise InvalidTransition(obstacle)
    findings = [*candidate.findings, Finding("released", "warning", f"{actor.name} released this from quarantine.")]
    candidate.findings_data = plain(findings)
    candidate.save(update_fields=["findings_data"])
    records.log(actor, candidate.proposal, "released", note=reason)
    evaluating.start(actor, candidate)


def why_not_releasable(candidate: Candidate) -> str:
    if any(finding.rule_id == "secret" for finding in candidate.findings):
        return "A candidate that held a secret stays quarantined. Propose it again without the secret."
    return "It has expired or was erased." if candidate.has_expired or candidate.erased_at else ""
