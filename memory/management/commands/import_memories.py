from argparse import ArgumentParser
from typing import Any, get_args

from django.core.management import CommandError

from core.actors import Actor
from evaluations.importing.source import Source
from evaluations.management.importing import ImportCommand
from memory.models import Namespace
from memory.services.imports import import_memories
from memory.specs import MemoryClass


class Command(ImportCommand):
    help = "Proposes mem0's memories as untrusted candidates, to be screened and reviewed like any other."
    target = "namespace", "the namespace's name or id"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--user-id", help="whose memories to take, when the file has several users")
        parser.add_argument("--memory-class", choices=get_args(MemoryClass), default="fact")

    def load(self, actor: Actor, source: Source, options: dict[str, Any]) -> str:
        wanted = options["namespace"]
        found = [namespace for namespace in Namespace.objects.all() if wanted in (namespace.name, str(namespace.pk))]
        if len(found) != 1:
            raise CommandError(f"{len(found)} namespaces are called {wanted!r}; give a namespace's id.")
        return import_memories(actor, source, found[0], options["memory_class"], options["user_id"])
