"""Whether an evaluation still speaks for the result of promoting now."""

from core.errors import StaleReview
from core.shapes import parse
from memory import provenance
from memory.models import Candidate, Evaluation
from memory.services.comparison import compare, scenarios_of
from memory.specs import Source


def _latest(candidate: Candidate) -> Evaluation:
    return Evaluation.objects.defer("results_data").get(run=candidate.proposal.eval_run_id)


def what_changed(candidate: Candidate, stable_key: str, evaluation: Evaluation | None = None) -> str:
    """A change that only a new evaluation and review can make up for; empty when there is none."""
    evaluation, namespace = evaluation or _latest(candidate), candidate.namespace
    if namespace.policy_version != evaluation.policy_version:
        return "The namespace's settings or scenarios changed after the evaluation."
    lineages = namespace.lineages.filter(stable_key__in={stable_key, candidate.stable_key})
    if moved := lineages.filter(changed_in__gt=evaluation.baseline_revision).first():
        return f"The memory {moved} changed after the evaluation."
    return ""


def require_fresh(candidate: Candidate, stable_key: str) -> None:
    """Other memories may come and go, as long as no scenario breaks on the exact result. Needs the tenant's lock."""
    if candidate.source_key and not _is_still_signed(candidate):
        raise StaleReview("The source's signature no longer holds: its key was revoked. Propose it signed anew.")
    evaluation, namespace = _latest(candidate), candidate.namespace
    if change := what_changed(candidate, stable_key, evaluation):
        raise StaleReview(f"{change} Evaluate and review the candidate again.")
    if namespace.revision == evaluation.baseline_revision and stable_key == candidate.stable_key:
        return
    results = [each.result() for each in compare(candidate, stable_key, namespace.revision, scenarios_of(namespace))]
    if broken := [result.name for result in results if result.outcome == "regressed"]:
        raise StaleReview(f"With the memories that are live now, this would break: {', '.join(broken)}.")


def _is_still_signed(candidate: Candidate) -> bool:
    key, source = candidate.source_key, parse(candidate.source, Source)
    assert key is not None
    return key.revoked_at is None and provenance.is_signed_by(
        key.public_key, source.signature or "", key.identity, key.key_id, source.content
    )
