"""Where a version can be live: the tenant, an org, a project, or a segment path within a project."""

from collections.abc import Iterable
from typing import Annotated, Any
from uuid import UUID

from msgspec import Meta

from core.errors import BadInput
from core.shapes import Shape, matching, parse
from core.text import digest


class Segment(Shape):
    key: Annotated[str, matching(r"[a-z][a-z0-9_-]{0,63}")]
    value: Annotated[str, Meta(min_length=1, max_length=256)]


SegmentPath = Annotated[list[Segment], Meta(max_length=8)]


class TenantScope(Shape, tag_field="kind", tag="tenant"):
    pass


class OrgScope(Shape, tag_field="kind", tag="org"):
    org_id: UUID


class ProjectScope(Shape, tag_field="kind", tag="project"):
    project_id: UUID


class SegmentScope(Shape, tag_field="kind", tag="segment"):
    project_id: UUID
    path: Annotated[list[Segment], Meta(min_length=1, max_length=8)]


Scope = TenantScope | OrgScope | ProjectScope | SegmentScope


def scope_invalid(message: str) -> BadInput:
    return BadInput(message, code="scope-invalid")


def read_scope(data: Any) -> Scope:
    scope: Scope = parse(data, Scope)  # type: ignore[arg-type]
    return scope


def scope_key(scope: Scope) -> str:
    return digest(scope)[:32]


def project_of(scope: Scope) -> UUID | None:
    return scope.project_id if isinstance(scope, ProjectScope | SegmentScope) else None


def within(project_id: UUID, path: Iterable[Segment] = ()) -> Scope:
    steps = list(path)
    return SegmentScope(project_id, steps) if steps else ProjectScope(project_id)


def covering(scope: Scope, org_id: UUID | None) -> list[Scope]:
    """The scope and each one above it, most specific first. `org_id` is the org of the scope's project."""
    if isinstance(scope, TenantScope):
        return [scope]
    if isinstance(scope, OrgScope):
        return [scope, TenantScope()]
    path = scope.path if isinstance(scope, SegmentScope) else []
    inner = [within(scope.project_id, path[:length]) for length in range(len(path), -1, -1)]
    return [*inner, *([OrgScope(org_id)] if org_id else []), TenantScope()]


def read_path(steps: Iterable[str]) -> list[Segment]:
    """A path from its `key:value` steps."""
    pairs = [dict(zip(("key", "value"), step.split(":", 1), strict=False)) for step in steps]
    try:
        path: list[Segment] = parse(pairs, SegmentPath)
    except BadInput as error:
        raise scope_invalid(f"`segment` takes up to 8 steps written as key:value. {error.message}") from error
    return path


def read_id(text: str, name: str) -> UUID:
    try:
        return UUID(text)
    except ValueError as error:
        raise scope_invalid(f"`{name}` must be a UUID.") from error


def scope_from_query(kind: str, scope_id: str, segments: list[str]) -> Scope | None:
    """Reads `scopeKind`, `scopeId` and `segment`; None when none is given."""
    if not (kind or scope_id or segments):
        return None
    if kind not in ("tenant", "org", "project", "segment"):
        raise scope_invalid("`scopeKind` must be tenant, org, project or segment.")
    if bool(segments) != (kind == "segment"):
        raise scope_invalid("`segment` and `scopeKind=segment` go together.")
    if bool(scope_id) == (kind == "tenant"):
        raise scope_invalid("`scopeId` is needed for an org, a project or a segment, and not for the tenant.")
    if kind == "tenant":
        return TenantScope()
    owner = read_id(scope_id, "scopeId")
    return OrgScope(owner) if kind == "org" else within(owner, read_path(segments))
