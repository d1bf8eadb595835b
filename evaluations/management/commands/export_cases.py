from argparse import ArgumentParser
from typing import Any, get_args

from core.actors import Actor
from core.commands import TenantCommand
from evaluations.management.exporting import add_output, write_out
from evaluations.models import SuiteVersion
from evaluations.services.exports import SuiteFormat, export_suite
from evaluations.services.suites import latest_version


class Command(TenantCommand):
    help = "Writes a test set as CSV that is safe in a spreadsheet, or as JSON Lines that keeps every type."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("suite", help="the test set's id")
        parser.add_argument("suite_version", nargs="?", help="default: the highest")
        parser.add_argument("--format", choices=get_args(SuiteFormat), help="default: csv, or jsonl for such an output")
        add_output(parser)

    def run(self, actor: Actor, options: dict[str, Any]) -> None:
        version, path = latest_version(actor, options["suite"]), options["output"]
        if number := options["suite_version"]:
            version = SuiteVersion.objects.find(actor, suite=version.suite, version=number)
        by_name: SuiteFormat = "jsonl" if path and path.suffix.lower() == ".jsonl" else "csv"
        write_out(export_suite(version, options["format"] or by_name), path)
