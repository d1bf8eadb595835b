from argparse import ArgumentParser
from typing import Any

from accounts.management.options import named_project
from core.actors import Actor
from evaluations.importing.cases import CaseOptions
from evaluations.importing.source import Source
from evaluations.management.importing import ImportCommand
from evaluations.services.imports.cases import import_cases
from evaluations.services.suites import Heading


class Command(ImportCommand):
    help = "Publishes a file's cases as the next version of a test set. Also reads promptfoo's and Langfuse's files."
    target = "suite", "the test set's id; it is made if it is new"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--input", action="append", metavar="COL", help="default: input; several make an object")
        parser.add_argument("--expected", metavar="COL", help="default: expected; '' if the file has none")
        parser.add_argument("--skip-unsupported", action="store_true", help="leave out what Pawl cannot honour")
        parser.add_argument("--project", help="the project of a new test set, by slug or id")

    def load(self, actor: Actor, source: Source, options: dict[str, Any]) -> str:
        heading = Heading(options["suite"], project_id=options["project"] and named_project(options["project"]).pk)
        columns = CaseOptions(options["input"] or (), options["expected"], options["skip_unsupported"])
        return import_cases(actor, source, heading, columns)
