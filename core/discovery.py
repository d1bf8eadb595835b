"""Finds an app's routes, so that each stands beside the code that serves it."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType

from django.apps import apps
from django.conf import settings
from django.utils.module_loading import module_has_submodule


def modules_in(room: str) -> Iterator[ModuleType]:
    """Every module of every Pawl app's `room`, such as "api" or "views"."""
    for name in settings.PAWL_APPS:
        package = apps.get_app_config(name).module
        if package and module_has_submodule(package, room):
            module = import_module(f"{name}.{room}")
            yield module
            for found in pkgutil.walk_packages(getattr(module, "__path__", []), f"{module.__name__}."):
                yield import_module(found.name)
