from django.conf import settings
from django.db import models
from django.db.models import Q

from core.actors import ROLE_CHOICES
from core.models import JsonText, TenantModel


class Member(TenantModel):
    """A person in a tenant. The row outlives removal, so that they stay the same actor if they return."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=10, choices=ROLE_CHOICES)
    project_ids = JsonText(null=True, blank=True, help_text="Empty when not limited to some projects.")
    # Never cleared, so that an admin cannot remove the other reviewers in order to approve alone.
    was_ever_reviewer = models.BooleanField(default=False)
    removed_at = models.DateTimeField(null=True, blank=True)

    project_path = None

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "user"], name="one_membership_per_tenant")]

    def __str__(self) -> str:
        return self.user.get_username()


class Token(TenantModel):
    """Acts as a member, with that member's role of the moment, or as a service with a role of its own."""

    digest = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=12, help_text="The token's first characters.")
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="tokens")
    service = models.CharField(max_length=128, default="")
    role = models.CharField(max_length=10, choices=ROLE_CHOICES, default="")
    project_ids = JsonText(null=True, blank=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    project_path = None

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(member__isnull=False, service="", role="")
                | (Q(member=None) & ~Q(service="") & ~Q(role="")),
                name="token_is_a_member_or_a_service",
            )
        ]

    def __str__(self) -> str:
        return f"{self.hint}…"
