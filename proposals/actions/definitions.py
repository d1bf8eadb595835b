"""The kinds of action that a tenant's admin defines."""

from typing import Annotated

from django.conf import settings
from msgspec import Meta

from audit.services.trail import record
from core.actors import Actor, Role
from core.addresses import AddressPolicy
from core.errors import Conflict
from core.json_schema import check_schema
from core.shapes import Identifier, JsonObject, Name, SnakeShape, Url
from core.signing import WebhookSecret, new_webhook_secret
from core.text import digest
from core.writes import write
from proposals.actions.payloads import BUILT_IN
from proposals.models.actions import ActionKind

RESERVED = frozenset([*BUILT_IN, "settings-block", "prompt-block", "agent-version", "memory"])


class KindSpec(SnakeShape):
    kind: Identifier
    schema: Annotated[JsonObject, Meta(description="The JSON Schema that a payload must satisfy.")]
    title: Name | None = None
    executor_url: Url | None = None
    secret: WebhookSecret | None = None


@write(Role.ADMIN)
def save_kind(actor: Actor, spec: KindSpec, *, replace: bool = False) -> ActionKind:
    """Replacing without a secret keeps the stored one. A new schema supersedes the actions that still await review."""
    actor.require_tenant_admin()
    check_schema(spec.schema)
    if spec.executor_url:
        AddressPolicy(settings.PAWL_OUTBOUND_ALLOW).check_url(spec.executor_url)
    kind = ActionKind.objects.filter(name=spec.kind).first() or ActionKind(name=spec.kind)
    if spec.kind.lower() in RESERVED or not (replace or kind._state.adding):
        raise Conflict(f"A kind called {spec.kind!r} exists already.", code="action-kind-already-registered")
    kind.title, kind.schema, kind.executor_url = spec.title or "", spec.schema, spec.executor_url or ""
    kind.secret = spec.secret or kind.secret or new_webhook_secret()
    kind.save()
    facts = {"kind": kind.name, "schemaDigest": digest(kind.schema), "executor": kind.executor_host or None}
    record(actor, "action_kind.saved", kind, **facts)
    return kind
