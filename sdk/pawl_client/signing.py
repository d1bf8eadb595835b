"""Signed sources, which elevated trust needs. Install the `signing` extra."""

import base64
from dataclasses import dataclass

import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from msgspec.structs import replace

from pawl_client.shapes import Source


@dataclass(frozen=True)
class Signer:
    identity: str
    key_id: str
    private_key: Ed25519PrivateKey

    def registration(self) -> dict[str, str]:
        """The body that an admin sends to `POST /v1/source-keys`."""
        public = self.private_key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
        return {"identity": self.identity, "keyId": self.key_id, "publicKey": base64.b64encode(public).decode()}

    def sign(self, source: Source) -> Source:
        claim = rfc8785.dumps(
            {"version": 1, "identity": self.identity, "keyId": self.key_id, "content": source.content}
        )
        return replace(
            source,
            signature_identity=self.identity,
            signature_key_id=self.key_id,
            signature_algorithm="ed25519",
            signature=base64.b64encode(self.private_key.sign(claim)).decode(),
        )
