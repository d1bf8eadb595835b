from django.apps import AppConfig


class ProposalsConfig(AppConfig):
    name = "proposals"

    def ready(self) -> None:
        from proposals.kinds import register
        from proposals.kinds.release import BlockKind, VersionKind

        register(BlockKind())
        register(VersionKind())
