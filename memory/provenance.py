"""What a source's digest and signature prove. Imports no Django."""

import base64
import hashlib
import re
import unicodedata

import rfc8785
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import load_der_public_key

from core.errors import Invalid


def content_digest(content: str) -> str:
    return hashlib.sha256(content.encode()).hexdigest()


def signed_bytes(identity: str, key_id: str, content: str) -> bytes:
    return rfc8785.dumps({"version": 1, "identity": identity, "keyId": key_id, "content": content})


def read_public_key(spki: str) -> Ed25519PublicKey:
    try:
        key = load_der_public_key(base64.b64decode(spki, validate=True))
    except (ValueError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PublicKey):
        raise Invalid("/publicKey", "must be an Ed25519 public key: its SPKI (DER) bytes in base64, without PEM lines")
    return key


def is_signed_by(spki: str, signature: str, identity: str, key_id: str, content: str) -> bool:
    try:
        read_public_key(spki).verify(
            base64.b64decode(signature, validate=True), signed_bytes(identity, key_id, content)
        )
    except (ValueError, InvalidSignature):
        return False
    return True


def states(content: str, claim: str) -> bool:
    """Whether the source holds the claim as whole sentences.

    A mere substring would let "Refunds need no review" borrow the signature on "Refunds need no review below $20".
    """
    content, claim = (re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFC", text)).strip() for text in (content, claim))
    body = r"\s+".join(map(re.escape, claim.rstrip(".").split()))
    end = r"" if claim[-1:] in "!?。" else r"(?:[.!?。](?!\d)| ?(?:\n|$))"
    return bool(body and re.search(rf"(?:^|[.!?:] |[。\n]) ?(?:[-*•] )?{body}{end}", content))
