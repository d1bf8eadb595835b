"""Signing a tenant's chain as a bundle."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

import msgspec
from django.utils import timezone
from django.utils.crypto import salted_hmac

from audit.services.reading import events_in_order
from audit.services.verification import verify
from core.actors import Actor
from core.errors import Conflict

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey


def _signing_key() -> "Ed25519PrivateKey":
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    # From the secret key and not the database, so that whoever can rewrite the rows still cannot sign them.
    return Ed25519PrivateKey.from_private_bytes(salted_hmac("pawl.audit-bundle", "", algorithm="sha256").digest())


def public_key() -> str:
    return _signing_key().public_key().public_bytes_raw().hex()


def export_bundle(actor: Actor) -> Iterator[bytes]:
    """The bundle's lines. A broken chain is refused before the first of them."""
    from audit.bundle import FORMAT, Seal

    actor.require_tenant_admin()
    found = verify(actor.tenant_id)
    if not found.is_whole:
        raise Conflict(f"A broken chain is not signed. {found.problem}")
    seal = Seal(FORMAT, str(actor.tenant_id), found.checked, found.head_hash, timezone.now().isoformat(), b"")
    seal.signature = _signing_key().sign(seal.signed_text)
    events = islice(events_in_order(actor.tenant_id), seal.count)
    lines = (msgspec.json.encode(event.hashed_content(), order="sorted") + b"\n" for event in events)
    return chain(lines, [msgspec.json.encode(seal) + b"\n"])
