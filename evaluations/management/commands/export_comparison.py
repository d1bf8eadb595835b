from argparse import ArgumentParser
from typing import Any

from core.actors import Actor
from core.commands import TenantCommand
from evaluations.management.exporting import add_output, write_out
from evaluations.models import EvalRun
from evaluations.services.exports import export_comparison


class Command(TenantCommand):
    help = "Writes a comparison as CSV: one row for each case, with both versions' answers and scores."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("eval_run", help="the eval run's id")
        add_output(parser)

    def run(self, actor: Actor, options: dict[str, Any]) -> None:
        write_out(export_comparison(EvalRun.objects.find(actor, pk=options["eval_run"])), options["output"])
