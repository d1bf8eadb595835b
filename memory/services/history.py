"""The one place where what is live in a namespace changes. Each change is a new revision."""

from django.db.models import F

from audit.services.trail import record
from core.actors import Actor, Role
from core.errors import InvalidTransition
from core.writes import locked, write
from memory.models import Candidate, Lineage, MemoryVersion, Namespace, Revision
from memory.states import newly_expired
from proposals.models import Proposal
from proposals.services import outcomes

Action = Revision.Action


def active_version(lineage: Lineage) -> MemoryVersion | None:
    return lineage.versions.select_related("candidate__proposal").filter(until=None).first()


def change(actor: Actor, lineage: Lineage, action: Action, to: Candidate | None, reason: str) -> MemoryVersion:
    """Ends the active version, if any, and starts one with the content `to`, if any. Needs the tenant's lock."""
    Namespace.objects.filter(pk=lineage.namespace_id).update(revision=F("revision") + 1)
    namespace = Namespace.objects.get(pk=lineage.namespace_id)
    lineage.changed_in = number = namespace.revision
    lineage.save(update_fields=["changed_in"])
    version = ended = active_version(lineage)
    if ended:
        ended.until, ended.ended_as = number, "superseded" if action == Action.PROMOTED else action
        ended.save(update_fields=["until", "ended_as"])
        Candidate.objects.filter(pk=ended.candidate_id).update(ended_as=ended.ended_as)
        reason = ended.candidate.unquoted(reason)
    if to:
        version = MemoryVersion.objects.create(
            namespace=namespace, lineage=lineage, candidate=to, version=lineage.versions.count() + 1, since=number
        )
        Candidate.objects.filter(pk=to.pk).update(ended_as="", stable_key=lineage.stable_key)
        reason = to.unquoted(reason)
    assert version is not None
    Revision.objects.create(
        namespace=namespace,
        number=number,
        action=action,
        version=version,
        actor=actor.ref,
        actor_name=actor.name,
        reason=reason,
    )
    facts = {"namespaceId": namespace.pk, "lineageId": lineage.pk, "candidateId": version.candidate_id}
    record(actor, f"memory.{action}", version, namespace.project_id, revision=number, note=reason or None, **facts)
    return version


def go_live(actor: Actor, candidate: Candidate, stable_key: str, reason: str) -> MemoryVersion:
    """A candidate with no key starts a lineage named by its id."""
    key = stable_key or str(candidate.pk)
    lineage, _ = Lineage.objects.get_or_create(namespace=candidate.namespace, stable_key=key)
    return change(actor, lineage, Action.PROMOTED, candidate, reason)


def why_not_restorable(target: MemoryVersion, active: MemoryVersion | None) -> str:
    if active and active.candidate_id == target.candidate_id:
        return "That content is live already."
    if target.candidate.erased_at:
        return "That version was erased."
    return "That version has expired." if target.candidate.has_expired else ""


def restore(actor: Actor, target: MemoryVersion, reason: str) -> MemoryVersion:
    Proposal.objects.filter(pk=target.candidate_id).update(rolled_back_at=None)
    return change(actor, target.lineage, Action.ROLLED_BACK, target.candidate, reason)


@write(Role.REVIEWER)
def roll_back(actor: Actor, lineage_id: object, target_id: object, reason: str) -> MemoryVersion:
    """Makes an earlier version's content live again, as a new version."""
    lineage = Lineage.objects.find(actor, pk=lineage_id)
    target = MemoryVersion.objects.related("candidate", "lineage").find(actor, pk=target_id, lineage=lineage)
    active = active_version(lineage)
    if obstacle := why_not_restorable(target, active):
        raise InvalidTransition(obstacle)
    if active:
        outcomes.mark_rolled_back(actor, active.candidate.proposal, target.candidate.unquoted(reason))
    return restore(actor, target, reason)


@write(Role.REVIEWER)
def retire(actor: Actor, lineage_id: object, reason: str) -> MemoryVersion:
    """Takes a memory out of search. A rollback brings it back."""
    lineage = Lineage.objects.find(actor, pk=lineage_id)
    if active_version(lineage) is None:
        raise InvalidTransition("This memory has no active version.")
    return change(actor, lineage, Action.RETIRED, None, reason)


def record_expiries() -> None:
    """Search leaves a memory out from the moment it expires. This only writes that into the history."""
    versions = MemoryVersion.objects.related("lineage").filter(candidate__in=newly_expired(), until=None)
    for pk, tenant_id in list(versions.values_list("pk", "tenant_id")):
        with locked(tenant_id):
            if version := versions.filter(pk=pk).first():
                change(Actor.system(tenant_id), version.lineage, Action.EXPIRED, None, "")
