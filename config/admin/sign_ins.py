"""People's sign-ins. An operator who could add one, or set its password, could approve as someone else."""

from typing import Any

from axes.models import AccessAttempt
from axes.utils import reset
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db.models import Model
from django.http import HttpRequest

from accounts.services.users import set_active
from core.admin import Operator, RecordAdmin, operation
from core.errors import Conflict


@operation("Deactivate")
def deactivate(operator: Operator, user: User) -> None:
    if user == operator.user:
        raise Conflict("You cannot deactivate yourself.")
    set_active(operator.name, user, False)


@operation("Reactivate")
def reactivate(operator: Operator, user: User) -> None:
    set_active(operator.name, user, True)


@operation("Let them try again")
def unlock(_: Operator, attempt: AccessAttempt) -> None:
    reset(ip=attempt.ip_address, username=attempt.username)


class UserAdmin(RecordAdmin):
    columns = ("username", "is_active", "is_staff", "last_login")
    hidden = ("password",)
    actions = [deactivate, reactivate]


class AccessAttemptAdmin(RecordAdmin):
    columns = ("username", "ip_address", "failures_since_start", "attempt_time")
    hidden = ("get_data", "post_data")
    actions = [unlock]


class SessionAdmin(RecordAdmin):
    """A session's key is its cookie, so sessions have no links and no pages."""

    columns = ("expire_date",)
    hidden = ("session_key", "session_data")
    list_display_links = None
    ordering = ["-expire_date"]

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        return None


PAGES: dict[type[Model], type[RecordAdmin]] = {
    User: UserAdmin,
    AccessAttempt: AccessAttemptAdmin,
    Session: SessionAdmin,
}
