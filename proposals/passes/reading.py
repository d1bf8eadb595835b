"""Passes as the API, the console and the command show them."""

from django.db.models import Prefetch

from core.actors import Actor
from core.models.base import TenantQuerySet
from proposals.models.passes import ImprovementPass, PassEntrant


def readable_passes(actor: Actor) -> TenantQuerySet[ImprovementPass]:
    """With everything that is shown of them, in two queries."""
    related = ("from_version__agent", "suite_version__suite", "waiting_for", "proof", "scope_org", "scope_project")
    entrants = Prefetch("entrants", PassEntrant.objects.defer("scores", "costs", "shown_judgments"))
    return ImprovementPass.objects.related(*related).visible_to(actor).prefetch_related(entrants)
