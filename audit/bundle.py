"""The audit bundle: one line for each event, then a signed seal. Checking one needs no database.

An event's line is exactly the text that was hashed, so its SHA-256 is the next line's `previousHash`.
"""

import hashlib
from collections.abc import Iterable
from typing import TypeVar

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from core.errors import BadInput
from core.shapes import Shape

T = TypeVar("T")
FORMAT = "pawl-audit-bundle-1"


class Seal(Shape):
    format: str
    tenant_id: str
    count: int
    head: str
    exported_at: str
    signature: bytes

    @property
    def signed_text(self) -> bytes:
        return "\n".join([self.format, self.tenant_id, str(self.count), self.head, self.exported_at]).encode()


class _Link(Shape, forbid_unknown_fields=False):
    seq: int
    previous_hash: str


def check(lines: Iterable[bytes], public_key: str, earlier: Seal | None = None) -> Seal:
    """The seal of a whole bundle. With an earlier bundle's seal, this one must also continue that history."""
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key))
    except ValueError as error:
        raise BadInput("The key must be the 64 hexadecimal digits that `pawl audit_key` prints.") from error
    count, head, head_at_earlier = 0, "", ""
    remaining = filter(None, map(bytes.strip, lines))
    for line in remaining:
        if line.startswith(b'{"format":'):
            seal = _read(line, Seal, "The seal")
            break
        link = _read(line, _Link, f"Event {count + 1}")
        if link.seq != count + 1:
            raise BadInput(f"Event {count + 1} is missing.")
        if link.previous_hash != head:
            raise BadInput(f"Event {count or 1} was changed: it does not match the link to it.")
        count, head = count + 1, hashlib.sha256(line).hexdigest()
        if earlier and count == earlier.count:
            head_at_earlier = head
    else:
        raise BadInput(f"The bundle has no seal: it was cut short after event {count}.")
    if next(remaining, None):
        raise BadInput("Something was added after the seal.")
    try:
        key.verify(seal.signature, seal.signed_text)
    except InvalidSignature as error:
        raise BadInput("The seal was changed, or was not signed with this key.") from error
    if count != seal.count:
        raise BadInput(f"The seal is for {seal.count} events, and the bundle has {count}.")
    if head != seal.head:
        raise BadInput(f"The chain does not end at the sealed head: event {count} was changed, or all were rewritten.")
    if earlier:
        _check_continues(seal, earlier, head_at_earlier)
    return seal


def _check_continues(seal: Seal, earlier: Seal, head_then: str) -> None:
    if seal.tenant_id != earlier.tenant_id:
        raise BadInput("The two bundles are from different tenants.")
    if seal.count < earlier.count:
        raise BadInput(f"The trail was cut short: it had {earlier.count} events, and now has {seal.count}.")
    if head_then != earlier.head:
        raise BadInput(
            f"The trail was rewritten: its first {earlier.count} events are not those of the earlier bundle."
        )


def _read(line: bytes, shape: type[T], what: str) -> T:
    try:
        return msgspec.json.decode(line, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadInput(f"{what} cannot be read: {error}.") from error
