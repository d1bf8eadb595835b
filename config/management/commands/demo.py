import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.demo.environment import add_port


class Command(BaseCommand):
    help = "Runs Pawl with an example agent and a workspace to review, in a data folder of its own."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_port(parser)

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        if not os.environ.get("PAWL_DEMO"):
            raise CommandError("Start the demo as `pawl demo`, which keeps it out of your own database.")
        from config.demo.launch import launch

        launch(port)
