"""Who is acting, and what they may do."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal
from uuid import UUID

from core.errors import Forbidden


class Role(StrEnum):
    """Each role includes those before it."""

    VIEWER = "viewer"
    MEMBER = "member"
    REVIEWER = "reviewer"
    SENIOR = "senior"
    ADMIN = "admin"

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def on_wire(self) -> str:
        return "standard" if self is Role.REVIEWER else self.value

    @classmethod
    def from_wire(cls, name: str) -> "Role":
        return cls.REVIEWER if name == "standard" else cls(name)


_RANKS = {role: rank for rank, role in enumerate(Role)}
ROLE_CHOICES = [(role.value, role.value) for role in Role]
ReviewerRole = Literal["standard", "senior", "admin"]


@dataclass(frozen=True, slots=True)
class Actor:
    tenant_id: UUID
    kind: Literal["user", "service", "system"]
    id: str
    name: str
    role: Role
    via: Literal["token", "console", "system"]
    project_ids: frozenset[UUID] | None = None
    """None when not limited to some projects."""

    @classmethod
    def system(cls, tenant_id: UUID, name: str = "pawl") -> "Actor":
        """Pawl itself, or an operator at the command line. It can do anything but approve."""
        return cls(tenant_id, "system", name, name, Role.ADMIN, "system")

    @property
    def ref(self) -> str:
        return f"{self.kind}:{self.id}"

    def has(self, role: Role) -> bool:
        return self.role.rank >= role.rank

    def require(self, role: Role) -> None:
        if not self.has(role):
            raise Forbidden(f"This needs the {role} role or a higher one; yours is {self.role}.")

    def require_tenant_admin(self) -> None:
        """For what reaches beyond any one project."""
        self.require(Role.ADMIN)
        if self.project_ids is not None:
            raise Forbidden("This needs an admin who is not limited to some projects.")

    def can_read(self, project_id: UUID | None) -> bool:
        return self.project_ids is None or project_id in self.project_ids
