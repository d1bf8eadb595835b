from django.apps import AppConfig


class AuditConfig(AppConfig):
    name = "audit"

    def ready(self) -> None:
        from audit.services import outbox, trail

        trail.LISTENERS.append(outbox.announce)
