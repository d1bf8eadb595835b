from django.apps import AppConfig


class MemoryConfig(AppConfig):
    name = "memory"

    def ready(self) -> None:
        from memory.kind import MemoryKind
        from proposals.kinds import register

        register(MemoryKind())
