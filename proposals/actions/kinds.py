"""What the pipeline needs to know about actions."""

from typing import Any
from uuid import UUID

from core.actors import Actor
from core.errors import InvalidTransition
from core.text import digest
from proposals.actions import delivery
from proposals.actions.payloads import edits_in
from proposals.kinds import Change, Kind
from proposals.models import Proposal
from proposals.models.actions import ActionKind, Execution
from registry.models import App, FileVersion
from registry.paths import clashing
from registry.services import files


def _folder(proposal: Proposal) -> files.Folder:
    assert proposal.project_id is not None
    return files.Folder(proposal.project_id, proposal.target_id)


class FileAction(Kind):
    """Writes files of an app, or a script."""

    family = "files"
    review_template = "actions/files.html"

    def changes(self, proposal: Proposal) -> list[Change]:
        assert proposal.approval is not None
        seen = FileVersion.objects.related("file").filter(pk__in=proposal.approval.basis["files"].values())
        before = {version.file.path: version for version in seen}
        found = []
        for edit in edits_in(proposal.kind, proposal.payload):
            old = before.get(edit.path)
            if old and old.language != edit.language:
                found.append(Change("Language", "text", old.language, edit.language))
            found.append(Change(edit.path, "file", old.content if old else None, edit.content))
        return found

    def basis(self, proposal: Proposal) -> dict[str, Any]:
        paths = {edit.path for edit in edits_in(proposal.kind, proposal.payload)}
        live = _folder(proposal).live_versions()
        return {"files": {path: live[path] for path in [*sorted(paths & live.keys()), *clashing(paths, live)]}}

    def apply(self, actor: Actor, proposal: Proposal) -> bool:
        _folder(proposal).write(edits_in(proposal.kind, proposal.payload), proposal.pk, proposal.author)
        return True

    def why_not_undoable(self, proposal: Proposal) -> str:
        moved = files.overwritten(proposal.pk)
        return f"{moved[0]} has changed since. Roll the later change back first." if moved else ""

    def undo(self, actor: Actor, proposal: Proposal, reason: str) -> None:
        files.restore(proposal.pk)

    def result(self, proposal: Proposal) -> dict[str, str]:
        made: UUID = proposal.target_id or _folder(proposal).files().get(path=proposal.payload["name"]).pk
        return {"kind": proposal.kind, "resource_id": str(made)}

    def review_context(self, actor: Actor, proposal: Proposal) -> dict[str, Any]:
        written = FileVersion.objects.related("file").filter(proposal_id=proposal.pk).defer("content")
        return {
            "app": proposal.target_id and App.objects.get(pk=proposal.target_id),
            "written": written.order_by("file__path"),
        }


class DefinedAction(Kind):
    """Is carried out elsewhere: by its kind's executor, or else by whoever proposed it."""

    family = "action"
    review_template = "actions/delivery.html"

    def changes(self, proposal: Proposal) -> list[Change]:
        return [Change("Payload", "json", None, proposal.payload)]

    def basis(self, proposal: Proposal) -> dict[str, Any]:
        return {"schema": digest(ActionKind.objects.values_list("schema", flat=True).get(name=proposal.kind))}

    def apply(self, actor: Actor, proposal: Proposal) -> bool:
        kind = ActionKind.objects.get(name=proposal.kind)
        if kind.executor_url:
            delivery.owe(proposal, kind)
        return False

    def why_not_undoable(self, proposal: Proposal) -> str:
        return "It was carried out outside Pawl. Propose an action that reverses it."

    def undo(self, actor: Actor, proposal: Proposal, reason: str) -> None:
        raise InvalidTransition(self.why_not_undoable(proposal))

    def result(self, proposal: Proposal) -> dict[str, str]:
        return {"kind": proposal.kind, "resource_id": str(proposal.pk)}

    def review_context(self, actor: Actor, proposal: Proposal) -> dict[str, Any]:
        execution = Execution.objects.filter(proposal=proposal).first()
        failure = execution.error if execution and not proposal.closed_as else ""
        return {
            **(
                {"summary": {"tone": "bad", "headline": "Approved, but not delivered", "detail": failure}}
                if failure
                else {}
            ),
            "action_kind": ActionKind.objects.get(name=proposal.kind),
            "execution": execution,
            "retry_refusal": delivery.retry_refusal(actor, proposal),
            "cancel_refusal": delivery.cancel_refusal(actor, proposal),
        }
