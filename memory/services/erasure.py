"""Removing a memory's content from everywhere that Pawl keeps it. The audit trail never held it."""

import re
from collections.abc import Collection
from uuid import uuid4

import msgspec
from django.db.models import Q, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from core.actors import Actor, Role
from core.errors import InvalidTransition
from core.models import StoredAnswer
from core.shapes import parse, plain
from core.writes import write
from evaluations.services.asking import drop_held
from memory.evidence import Result
from memory.models import Candidate, Evaluation, Lineage, Namespace, ReadReceipt, Revision
from memory.services.history import Action, change
from promotions.models import Approval
from proposals.models import Comment, Proposal
from proposals.services import outcomes, records

ERASED = "[erased]"


@write(Role.ADMIN)
def erase_lineage(actor: Actor, lineage_id: object, reason: str) -> list[Candidate]:
    """Every version, and every candidate that was proposed under the same key."""
    lineage = Lineage.objects.find(actor, pk=lineage_id)
    candidates = Candidate.objects.filter(namespace=lineage.namespace_id, stable_key=lineage.stable_key)
    return _erase_all(actor, list(candidates), reason)


@write(Role.ADMIN)
def erase_candidate(actor: Actor, candidate_id: object, reason: str) -> list[Candidate]:
    """One candidate, and the versions that have its content."""
    return _erase_all(actor, [Candidate.objects.find(actor, pk=candidate_id)], reason)


def _erase_all(actor: Actor, candidates: list[Candidate], reason: str) -> list[Candidate]:
    if not (left := [candidate for candidate in candidates if not candidate.erased_at]):
        raise InvalidTransition("It was erased already.")
    for candidate in left:
        reason = candidate.unquoted(reason)
    for candidate in left:
        _erase(actor, candidate, reason)
    drop_held()
    Namespace.objects.filter(pk=left[0].namespace_id).update(index_epoch=uuid4())
    return left


def _erase(actor: Actor, candidate: Candidate, reason: str) -> None:
    proposal, versions = candidate.proposal, list(candidate.versions.all())
    Revision.objects.filter(version__in=versions).update(reason="")
    if live := next((version for version in versions if version.until is None), None):
        change(actor, live.lineage, Action.ERASED, None, reason)
    elif not (proposal.applied_at or proposal.closed_as):
        outcomes.close(actor, proposal, Proposal.Closed.WITHDRAWN)
    _erase_traces(candidate, [str(row.pk) for row in [candidate, *versions]])

    findings = [{**found, "message": ERASED, "evidence": None, "path": None} for found in candidate.findings_data]
    Candidate.objects.filter(pk=candidate.pk).update(
        text="",
        text_digest="",
        payload={},
        source={},
        embedding=b"",
        embedding_model="",
        findings_data=findings,
        screening_error="",
        erased_at=timezone.now(),
    )
    Comment.objects.filter(proposal=proposal).update(text=ERASED)
    Approval.objects.filter(proposal_id=proposal.pk).update(note="")
    proposal.title, proposal.payload = "An erased memory", {"namespaceId": candidate.namespace_id, "erased": True}
    proposal.search_text = proposal.reasoning = proposal.closed_reason = ""
    records.save(actor, proposal, "erased", note=reason)


def _erase_traces(candidate: Candidate, ids: list[str]) -> None:
    # The answer to creating it holds no text, and without that answer a late retry would bring the text back.
    StoredAnswer.objects.filter(body__contains=ids[0]).exclude(path="/v1/candidates").delete()
    text = (candidate.text.strip().rstrip(".") or candidate.text)[:1000]
    for column in ("query", "purpose"):
        ReadReceipt.objects.filter(_holding(column, text), namespace=candidate.namespace_id).update(**{column: ""})
    evaluations = Evaluation.objects.filter(candidate__namespace=candidate.namespace_id)
    # A memory that a scenario recalls is named in every evaluation since, but only an agent's answer can quote it.
    answered = Q(stored__contains='"replays":[{') & Q(*(("stored__contains", pk) for pk in ids), _connector=Q.OR)
    asked = _holding("stored", msgspec.json.encode(text).decode()[1:-1])
    found = evaluations.alias(stored=Cast("results_data", TextField())).filter(answered | asked)
    cleaned = {
        pk: after
        for pk, before in found.values_list("pk", "results_data").iterator()
        if (after := plain([_without(result, ids, text) for result in parse(before, list[Result])])) != before
    }
    for pk, results in cleaned.items():
        Evaluation.objects.filter(pk=pk).update(results_data=results)


def _holding(column: str, text: str) -> Q:
    """In any letter case. SQLite, and PostgreSQL in the C locale, know the cases of ASCII letters only."""
    if text.isascii():
        return Q(**{f"{column}__icontains": text})
    cases = (sorted({char, char.lower(), char.upper()}) for char in text)
    return Q(**{f"{column}__regex": "".join(f"(?:{'|'.join(map(re.escape, each))})" for each in cases)})


def _without(result: Result, ids: Collection[str], text: str) -> Result:
    """An agent that was shown the memory may have put it in any words, so its whole answer goes."""
    asked = text.casefold() in result.query.casefold()
    if asked or any(str(pk) in ids for pk in [*result.baseline.memory_ids, *result.candidate.memory_ids]):
        for reply in (side for replay in result.replays for side in (replay.baseline, replay.candidate)):
            reply.output, reply.tool_calls, reply.error = ERASED, [], reply.error and ERASED
    if asked:
        result.query = ERASED
    return result
