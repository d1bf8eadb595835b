from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.db.models import F, QuerySet
from msgspec import Meta

from accounts.services.places import project_or_default
from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.shapes import Name, SnakeShape
from registry import models
from registry.services.files import Folder, create_app


class NewApp(SnakeShape):
    name: Name
    project_id: str | None = None


class App(SnakeShape):
    id: UUID
    name: str
    project_id: UUID
    created_at: datetime


class Apps(SnakeShape):
    items: list[App]
    total: int


class AppFile(SnakeShape):
    path: str
    content: str
    version: int


class AppFiles(SnakeShape):
    files: list[AppFile]


class Script(SnakeShape):
    id: UUID
    name: str
    language: str
    content: str
    version: int


class Scripts(SnakeShape):
    scripts: list[Script]


class Window(SnakeShape):
    limit: Annotated[int, Meta(ge=1, le=200)] = 25
    offset: Annotated[int, Meta(ge=0, le=2**31)] = 0


class InProject(SnakeShape):
    project_id: Annotated[str, Meta(description="Without it, the default project.")] | None = None


def _present(row: models.App) -> App:
    return App(row.pk, row.name, row.project_id, row.created_at)


def _live(folder: Folder) -> list[models.FileVersion]:
    versions: QuerySet[models.FileVersion] = models.FileVersion.objects.related("file")
    return sorted(versions.filter(file__in=folder.files(), file__live=F("pk")), key=lambda row: row.file.path)


class FileViewSet(ApiViewSet):
    @endpoint("GET", "/api/apps", "apps.list")
    def index(self, query: Window) -> Apps:
        """Newest first."""
        rows = models.App.objects.visible_to(self.actor).order_by("-created_at", "-id")
        return Apps([_present(row) for row in rows[query.offset : query.offset + query.limit]], rows.count())

    @endpoint("POST", "/api/apps", "apps.create", Role.MEMBER, status=201)
    def create(self, body: NewApp) -> App:
        return _present(create_app(self.actor, body.name, body.project_id))

    @endpoint("GET", "/api/apps/{app_id}/files", "apps.files")
    def files(self, app_id: str) -> AppFiles:
        """The live files, by path."""
        app = models.App.objects.find(self.actor, pk=app_id)
        return AppFiles(
            [AppFile(row.file.path, row.content, row.version) for row in _live(Folder(app.project_id, app.pk))]
        )

    @endpoint("GET", "/api/scripts", "scripts.list")
    def scripts(self, query: InProject) -> Scripts:
        """One project's live scripts, by name. Pawl stores them and never runs them."""
        live = _live(Folder(project_or_default(self.actor, query.project_id).pk, None))
        return Scripts([Script(row.file_id, row.file.path, row.language, row.content, row.version) for row in live])
