from typing import Any

from django.contrib import admin

from core.admin import RecordAdmin
from registry.models import AgentVersion, BlockVersion, File, FileVersion, Runner


@admin.register(AgentVersion)
class AgentVersionAdmin(RecordAdmin):
    columns = ("agent__name", "version", "author")
    search_fields = ("agent__name",)


@admin.register(BlockVersion)
class BlockVersionAdmin(RecordAdmin):
    columns = ("block__name", "version", "author")
    search_fields = ("block__name",)


@admin.register(File)
class FileAdmin(RecordAdmin):
    columns = ("path", "app__name", "live__version")
    search_fields = ("app__name",)


@admin.register(FileVersion)
class FileVersionAdmin(RecordAdmin):
    columns = ("file__path", "version", "author")
    search_fields = ("file__path",)


@admin.register(Runner)
class RunnerAdmin(RecordAdmin):
    columns = ("agent__name", "kind", "model", "concurrency")
    hidden = ("url",)
    search_fields = ("agent__name",)

    def more_values(self, row: Runner) -> list[tuple[Any, Any]]:
        return [("URL, without its query", row.url.partition("?")[0] or "-")]
