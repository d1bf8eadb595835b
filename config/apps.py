from django.apps import AppConfig


class WiringConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from audit.services.messages import TITLE_LOOKUPS
        from proposals.models import Proposal

        TITLE_LOOKUPS.append(lambda pk: Proposal.objects.filter(pk=pk).values_list("title", flat=True).first())
