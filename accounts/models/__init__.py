from accounts.models.people import Member, Token
from accounts.models.places import Org, Project, ScopedModel

__all__ = ["Member", "Org", "Project", "ScopedModel", "Token"]
