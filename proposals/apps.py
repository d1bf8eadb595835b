from django.apps import AppConfig


class ProposalsConfig(AppConfig):
    name = "proposals"

    def ready(self) -> None:
        from proposals.actions.kinds import DefinedAction, FileAction
        from proposals.kinds import register
        from proposals.kinds.release import BlockKind, VersionKind

        for kind in (BlockKind(), VersionKind(), FileAction(), DefinedAction()):
            register(kind)
