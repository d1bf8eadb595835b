"""Taking in a candidate."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import msgspec

from core.actors import Actor, Role
from core.errors import Invalid
from core.jobs import enqueue
from core.shapes import plain
from core.text import digest
from core.writes import locked
from memory import provenance
from memory.models import Candidate, Namespace, SourceKey
from memory.services.advancing import screen_on_arrival
from memory.specs import ELEVATED, MAX_PAYLOAD_BYTES, CandidateSpec, Source
from proposals.models import Proposal
from proposals.screening.findings import Finding
from proposals.screening.secrets import find_secrets, redact
from proposals.services import outcomes, records

FAMILY = "memory"
EARLIEST, LATEST = datetime(1970, 1, 1, tzinfo=UTC), datetime.max.replace(tzinfo=UTC)


def propose(actor: Actor, spec: CandidateSpec) -> Candidate:
    """Stores a candidate. One that holds a secret is stored without it, and is quarantined for good."""
    actor.require(Role.MEMBER)
    namespace = Namespace.objects.find(actor, pk=spec.namespace_id)
    if len(msgspec.json.encode(spec.payload)) > MAX_PAYLOAD_BYTES:
        raise Invalid("/payload", f"may be at most {MAX_PAYLOAD_BYTES:,} bytes of JSON")
    if provenance.content_digest(spec.source.content) != spec.source.content_digest:
        raise Invalid("/source/contentDigest", "is not the SHA-256 of `content` in UTF-8")
    valid_until = min(filter(None, [spec.valid_until, spec.source.valid_until]), default=None)
    if valid_until and not EARLIEST <= valid_until <= LATEST:
        raise Invalid("/validUntil", "must be between 1970 and the end of 9999")
    key, flaw = _signer(spec.source)
    if flaw and spec.trust_class in ELEVATED:
        raise Invalid("/source/signature", f"{spec.trust_class} trust needs a good signature, but {flaw}")

    sent: dict[str, Any] = plain(spec)
    secrets = list(_secret_findings(sent))
    findings = list(secrets)
    if flaw and spec.source.signature:
        findings.append(Finding("bad-signature", "warning", f"The source claims a signature, but {flaw}."))
    kept = redact(sent) if secrets else sent
    source, text = kept.pop("source"), kept["canonicalText"]
    # The digest of content that held a secret would let someone guess at the secret.
    source["contentDigest"] = provenance.content_digest(source["content"])
    content = {**kept, "sourceDigest": source["contentDigest"]}

    with locked(actor.tenant_id):
        proposal = records.create(
            actor,
            family=FAMILY,
            kind=FAMILY,
            title=f"Remember in {namespace.name}: {' '.join(text.split())}",
            payload=content,
            reasoning="",
            project=namespace.project,
            target_id=namespace.pk,
        )
        candidate = Candidate.objects.create(
            pk=proposal.pk,
            proposal=proposal,
            namespace=namespace,
            stable_key=kept.get("stableKey", ""),
            memory_class=spec.memory_class,
            trust_class=spec.trust_class,
            text=text,
            text_digest=digest(records.folded(text).rstrip(". \n").split()),
            payload=kept.get("payload", {}),
            content_digest=digest(content),
            valid_until=valid_until,
            source=source,
            source_key=key,
            claim_signed=bool(key) and provenance.states(spec.source.content, spec.canonical_text),
            findings_data=plain(findings),
        )
        if secrets:
            outcomes.close(actor, proposal, Proposal.Closed.QUARANTINED, "It held a secret, which was redacted.")
        elif namespace.auto_advance:
            enqueue(screen_on_arrival, candidate.pk)
    return candidate


def _signer(source: Source) -> tuple[SourceKey | None, str]:
    """The key that signed the source, or else what is wrong."""
    identity, key_id, signature = source.signature_identity, source.signature_key_id, source.signature
    if not (identity and key_id and signature and source.signature_algorithm):
        return None, "one of signatureIdentity, signatureKeyId, signatureAlgorithm and signature is missing"
    key = SourceKey.objects.filter(identity=identity, key_id=key_id, revoked_at=None).first()
    if key is None:
        return None, "its key is not registered, or was revoked"
    if not provenance.is_signed_by(key.public_key, signature, identity, key_id, source.content):
        return None, "the signature does not match the content"
    return key, ""


def _secret_findings(sent: dict[str, Any]) -> Iterator[Finding]:
    for secret in find_secrets(sent)[:10]:
        message = f"A secret was redacted: {secret}. Revoke it, and propose the memory without it."
        yield Finding("secret", "critical", message, f"[REDACTED:{secret.rule}]", secret.path)
