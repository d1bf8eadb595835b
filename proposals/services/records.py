"""Writing a proposal of any kind, with its audit event. Callers hold the tenant's lock."""

import unicodedata
from collections.abc import Iterator
from typing import Any

from django.utils import timezone

from accounts.models import Project
from accounts.scopes import ProjectScope, Scope, TenantScope
from audit.services.trail import record
from core.actors import Actor, Role
from core.errors import BadInput
from core.text import digest
from core.writes import write
from proposals.kinds import kind_of
from proposals.models import Comment, Proposal
from proposals.screening.secrets import find_secrets

MAX_COMMENT_LENGTH = 10_000


def create(
    actor: Actor,
    *,
    family: str,
    kind: str,
    title: str,
    payload: Any,
    reasoning: str,
    project: Project | None,
    scope: Scope | None = None,
    **fields: Any,
) -> Proposal:
    """With no project, only those who are not limited to some projects can see it."""
    proposal = Proposal.objects.create(
        family=family,
        kind=kind,
        title=title if len(title) <= 200 else f"{title[:199]}…",
        payload=payload,
        reasoning=reasoning,
        search_text=folded("\n".join(_texts([payload, reasoning]))),
        project=project,
        author=actor.ref,
        author_name=actor.name,
        **Proposal.scope_fields(scope or (ProjectScope(project.pk) if project else TenantScope())),
        **fields,
    )
    log(actor, proposal, "created", contentDigest=digest(payload))
    return proposal


def save(actor: Actor, proposal: Proposal, event: str, **facts: Any) -> None:
    proposal.updated_at = timezone.now()
    proposal.save()
    log(actor, proposal, event, **facts)


def log(actor: Actor, proposal: Proposal, event: str, **facts: Any) -> None:
    """The event holds neither title nor payload, since a memory's text may have to be erased."""
    if facts.get("note"):
        facts["note"] = kind_of(proposal).for_the_record(proposal, facts["note"])
    project_id = proposal.scope_project_id or proposal.project_id
    record(actor, f"proposal.{event}", proposal, project_id, kind=proposal.kind, **facts)


def refuse_secrets(content: Any) -> None:
    if found := find_secrets(content):
        places = "; ".join(str(secret) for secret in found[:5])
        raise BadInput(f"A proposal may not hold a secret: {places}. Remove it and propose again.", code="secret-found")


def folded(text: str) -> str:
    """The form in which text is searched: the same in any letter case, and on both databases."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield key
            yield from _texts(item)
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif value is not None:
        yield str(value)


@write(Role.MEMBER)
def comment(actor: Actor, proposal: Proposal, text: str) -> Comment:
    if not 0 < len(text.strip()) <= MAX_COMMENT_LENGTH:
        raise BadInput(f"A comment is 1 to {MAX_COMMENT_LENGTH:,} characters.")
    added = Comment.objects.create(proposal=proposal, author=actor.ref, author_name=actor.name, text=text.strip())
    log(actor, proposal, "commented", commentId=added.pk)
    return added
