from argparse import ArgumentParser
from typing import Any

from accounts.management.options import named_project
from core.actors import Actor
from evaluations.importing.source import Source
from evaluations.management.importing import ImportCommand
from evaluations.services.imports.prompts import import_prompts


class Command(ImportCommand):
    help = "Publishes Langfuse's prompts as versions of prompt blocks. Nothing goes live."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--project", help="the project of new blocks, by slug or id")

    def load(self, actor: Actor, source: Source, options: dict[str, Any]) -> str:
        return import_prompts(actor, source, options["project"] and named_project(options["project"]).pk)
