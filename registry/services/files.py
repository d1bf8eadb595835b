"""Apps, and the versions of their files and of scripts. Only an approved action writes a version."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import F, Max, QuerySet

from accounts.services.places import project_or_default
from audit.services.trail import record
from core.actors import Actor, Role
from core.writes import write
from registry.models import App, File, FileVersion


@dataclass(frozen=True)
class Edit:
    path: str
    content: str
    language: str = ""


@dataclass(frozen=True)
class Folder:
    """An app's files, or with no app a project's scripts. Writing needs the tenant's lock held."""

    project_id: UUID
    app_id: UUID | None

    def files(self) -> QuerySet[File]:
        return File.objects.filter(project=self.project_id, app=self.app_id)

    def live_versions(self) -> dict[str, UUID]:
        return dict(self.files().exclude(live=None).values_list("path", "live"))

    def write(self, edits: list[Edit], proposal_id: UUID, author: str) -> None:
        named = self.files().filter(path__in=[edit.path for edit in edits])
        known = {file.path: file for file in named}
        last = dict(named.values_list("path").annotate(Max("versions__version")))
        new = [File(project_id=self.project_id, app_id=self.app_id, path=e.path) for e in edits if e.path not in known]
        files = known | {file.path: file for file in File.objects.bulk_create(new)}
        versions = FileVersion.objects.bulk_create(
            FileVersion(
                file=files[edit.path],
                version=last.get(edit.path, 0) + 1,
                content=edit.content,
                language=edit.language,
                replaces_id=files[edit.path].live_id,
                proposal_id=proposal_id,
                author=author,
            )
            for edit in edits
        )
        _make_live((version.file_id, version.pk) for version in versions)


@write(Role.MEMBER)
def create_app(actor: Actor, name: str, project_id: str | None = None) -> App:
    app = App.objects.create(name=name, project=project_or_default(actor, project_id))
    record(actor, "app.created", app, app.project_id, name=name)
    return app


def overwritten(proposal_id: UUID) -> list[str]:
    """The paths at which something else has gone live since this proposal wrote them."""
    moved = FileVersion.objects.filter(proposal_id=proposal_id).exclude(file__live=F("pk"))
    return sorted(moved.values_list("file__path", flat=True))


def restore(proposal_id: UUID) -> None:
    """Makes live again what the proposal replaced. The caller holds the tenant's lock."""
    _make_live(FileVersion.objects.filter(proposal_id=proposal_id).values_list("file", "replaces"))


def _make_live(versions: Iterable[tuple[UUID, UUID | None]]) -> None:
    File.objects.bulk_update([File(pk=file_id, live_id=version_id) for file_id, version_id in versions], ["live"])
