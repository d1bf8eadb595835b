from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from config import processes, supervisor


class Command(BaseCommand):
    help = "Migrates, then runs the web server, a worker and the scheduler until SIGTERM or Ctrl-C."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=supervisor.DEFAULT_WEB_WORKERS, help="web processes")
        parser.add_argument(
            "--only", choices=["web", "worker", "scheduler"], help="run one part alone, and do not migrate"
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, only: str | None, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if only == "worker":
            processes.worker()
        elif only == "scheduler":
            processes.scheduler()
        elif only == "web":
            supervisor.supervise({"web": supervisor.web_part(host, port, workers)})
        else:
            self.stdout.write(f"Starting Pawl at http://{host}:{port}")
            self.stdout.flush()
            supervisor.serve(host, port, workers)
