"""Raising an action. It asks for a decision at once."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from accounts.services.places import project_or_default
from core.actors import Actor, Role
from core.errors import Invalid, PayloadTooLarge
from core.json_schema import violations
from core.shapes import Name, SnakeShape
from core.writes import write
from proposals.actions.kinds import DefinedAction, FileAction
from proposals.actions.payloads import BUILT_IN, FILE_UPSERT, check_edits, edits_in
from proposals.board.query import USER_SOURCE
from proposals.models import Proposal
from proposals.models.actions import ActionKind
from proposals.services import records, review
from registry.models import App
from registry.paths import clashing
from registry.services.files import Folder

MAX_PAYLOAD_BYTES = 2 * 1024 * 1024


class ActionDraft(SnakeShape):
    kind: Name
    payload: Any
    reasoning: Annotated[str, Meta(min_length=1, max_length=20_000)]
    app_id: Annotated[str, Meta(description="For `app.file_upsert`.")] | None = None
    task_id: Annotated[Name, Meta(description="The agent's task. It is the action's source on the board.")] | None = (
        None
    )
    expires_in: review.ExpiresIn | None = None
    project_id: Annotated[str, Meta(description="The app's project, or else the default one.")] | None = None


class Screened(msgspec.Struct, frozen=True):
    """A draft that passed the checks which are slow and need no lock."""

    draft: ActionDraft


def screen(draft: ActionDraft) -> Screened:
    if len(msgspec.json.encode(draft.payload)) > MAX_PAYLOAD_BYTES:
        raise PayloadTooLarge(f"An action's `payload` may be at most {MAX_PAYLOAD_BYTES:,} bytes as JSON.")
    if draft.task_id == USER_SOURCE:
        raise Invalid("/task_id", f"`{USER_SOURCE}` is the board's name for having no task")
    if (draft.kind == FILE_UPSERT) != (draft.app_id is not None):
        raise Invalid("/app_id", f"`{FILE_UPSERT}` needs it, and no other kind takes it")
    if draft.kind in BUILT_IN:
        check_edits(draft.kind, edits_in(draft.kind, draft.payload))
    records.refuse_secrets({"payload": draft.payload, "reasoning": draft.reasoning})
    return Screened(draft)


def propose(actor: Actor, draft: ActionDraft) -> Proposal:
    return propose_screened(actor, screen(draft))


@write(Role.MEMBER)
def propose_screened(actor: Actor, screened: Screened) -> Proposal:
    draft = screened.draft
    app = App.objects.related("project").find(actor, pk=draft.app_id) if draft.app_id is not None else None
    project = app.project if app and draft.project_id is None else project_or_default(actor, draft.project_id)
    if app and app.project != project:
        raise Invalid("/project_id", "the app is in another project")
    if draft.kind in BUILT_IN:
        family, title = FileAction.family, _checked_files(draft, Folder(project.pk, app.pk if app else None), app)
    else:
        family, title = DefinedAction.family, _checked_payload(draft)
    proposal = records.create(
        actor,
        family=family,
        kind=draft.kind,
        title=title,
        payload=draft.payload,
        reasoning=draft.reasoning,
        project=project,
        task_id=draft.task_id or "",
        target_id=app.pk if app else None,
    )
    review.ask(actor, proposal, expires_in=draft.expires_in)
    return proposal


def _checked_files(draft: ActionDraft, folder: Folder, app: App | None) -> str:
    """Returns the title."""
    paths = [edit.path for edit in edits_in(draft.kind, draft.payload)]
    if both := clashing(set(paths), folder.live_versions()):
        raise Invalid("/payload", f"with {both[0]} there already, one name would be both a file and a folder")
    if app is None:
        return f"Script {paths[0]}"
    return f"{paths[0] if len(paths) == 1 else f'{len(paths)} files'} in {app.name}"


def _checked_payload(draft: ActionDraft) -> str:
    """Returns the title: the kind's, and the payload's first plain values."""
    kind = ActionKind.objects.filter(name=draft.kind).first()
    if kind is None:
        raise Invalid("/kind", f"it is not {' or '.join(BUILT_IN)}, nor defined with POST /api/action-kinds")
    if problems := violations(kind.schema, draft.payload):
        raise Invalid("/payload", *problems)
    fields = draft.payload.items() if isinstance(draft.payload, dict) else ()
    plain = [f"{key} {_as_text(value)}" for key, value in fields if not isinstance(value, dict | list)]
    return " ".join(": ".join(filter(None, [kind.title or kind.name, ", ".join(plain[:3])])).split())


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()
