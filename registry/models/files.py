from django.db import models
from django.db.models import Q

from accounts.models import Project
from core.models import TenantModel


class App(TenantModel):
    """A tree of files that change only through approved actions."""

    name = models.CharField(max_length=200)
    project = models.ForeignKey(Project, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return self.name


class File(TenantModel):
    """A file of an app, or a script: that has no app, and its name is its path."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="+")
    app = models.ForeignKey(App, models.PROTECT, null=True, related_name="files", db_index=False)
    path = models.CharField(max_length=500)
    # Empty once the action that made the file is rolled back.
    live = models.ForeignKey("FileVersion", models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["app", "path"], name="one_file_per_path"),
            models.UniqueConstraint(fields=["project", "path"], condition=Q(app=None), name="one_script_per_name"),
        ]

    def __str__(self) -> str:
        return self.path


class FileVersion(TenantModel):
    file = models.ForeignKey(File, models.PROTECT, related_name="versions", db_index=False)
    version = models.PositiveIntegerField()
    content = models.TextField()
    language = models.CharField(max_length=40, default="", help_text="A script's.")
    replaces = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)
    proposal_id = models.UUIDField(db_index=True)
    author = models.CharField(max_length=250)

    project_path = "file__project_id"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["file", "version"], name="one_file_version_per_number")]

    def __str__(self) -> str:
        return f"{self.file.path} v{self.version}"
