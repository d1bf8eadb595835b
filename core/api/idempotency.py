"""Idempotency keys. A change and its stored answer commit together, so a retry can never repeat the change."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from core.actors import Actor
from core.api.answers import json_answer
from core.api.endpoint import Endpoint
from core.errors import BadInput, Conflict
from core.models import StoredAnswer
from core.text import digest

MAX_KEY_LENGTH = 255


@dataclass(frozen=True)
class Claim:
    key_digest: str
    request_digest: str
    path: str

    def first_answer(self) -> HttpResponse | None:
        stored = StoredAnswer.objects.filter(key_digest=self.key_digest).first()
        return self._repeat(stored) if stored else None

    def answer_once(self, run: Callable[[], HttpResponse]) -> HttpResponse:
        """An error rolls the claim back with everything else, which leaves the key free for a corrected request."""
        with transaction.atomic():
            # A simultaneous request with the same key waits here, on the unique index, for this one's answer.
            stored, is_first = StoredAnswer.objects.get_or_create(
                key_digest=self.key_digest, defaults={"request_digest": self.request_digest, "path": self.path}
            )
            if not is_first:
                return self._repeat(stored)
            response = run()
            stored.status = response.status_code
            stored.body = (response.content.rpartition(b'"requestId"')[0].rstrip(b",") + b"}").decode()
            stored.headers = {name: value for name, value in response.items() if name.startswith("X-")}
            stored.save(update_fields=["status", "body", "headers"])
            return response

    def _repeat(self, stored: StoredAnswer) -> HttpResponse:
        if stored.request_digest != self.request_digest:
            raise Conflict("This Idempotency-Key was used for another request.", code="idempotency-key-body-mismatch")
        return json_answer(stored.body.encode(), stored.status, {**stored.headers, "Idempotent-Replayed": "true"})


def claim_of(request: HttpRequest, actor: Actor, endpoint: Endpoint, body: Any) -> Claim | None:
    key = request.META.get("HTTP_IDEMPOTENCY_KEY", "")
    if endpoint.method != "POST" or not (key or endpoint.needs_key):
        return None
    if not 0 < len(key) <= MAX_KEY_LENGTH:
        raise BadInput(f"Send an `Idempotency-Key` header of 1 to {MAX_KEY_LENGTH} characters.")
    # Keyed, because a body can hold a secret that a plain hash would let someone guess at.
    sent = msgspec.json.encode([request.get_full_path(), body], order="sorted")
    request_digest = salted_hmac("pawl.idempotency", sent, algorithm="sha256").hexdigest()
    return Claim(digest([actor.tenant_id, actor.ref, actor.project_ids, key]), request_digest, request.path)
