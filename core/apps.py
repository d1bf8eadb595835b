from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.module_loading import autodiscover_modules

from core.sqlite_plans import fix_statistics


class CoreConfig(AppConfig):
    name = "core"

    def ready(self) -> None:
        post_migrate.connect(fix_statistics, sender=self)
        autodiscover_modules("tasks")
