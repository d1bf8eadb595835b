from datetime import date
from uuid import UUID

from django.db import models

# Stand-ins for NULL, which a unique index would not treat as equal to itself.
NO_PROJECT = UUID(int=0)
NO_DEADLINE = date(1970, 1, 1)


class BoardCount(models.Model):
    """How many proposals on the board share a state and a kind, or a state and a task.

    Only triggers and `board.counts.compact` write it. It is unmanaged so that backups leave it out: loading the
    proposals fills it.
    """

    tenant_id = models.UUIDField()
    project_id = models.UUIDField()
    scope_project_id = models.UUIDField()
    column = models.CharField(max_length=10, db_column="counted_column")
    value = models.CharField(max_length=200)
    state = models.CharField(max_length=10, help_text="A board status, or `undecided`.")
    due = models.DateField(help_text="The day, in UTC, on which these undecided proposals expire.")
    count = models.IntegerField()

    class Meta:
        managed = False

    def __str__(self) -> str:
        return f"{self.count} {self.state} with {self.column} {self.value!r}"
