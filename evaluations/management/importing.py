"""What the import commands share."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from core.actors import Actor
from core.commands import TenantCommand
from evaluations.importing.source import Source
from evaluations.services.imports.attempt import attempt


class ImportCommand(TenantCommand):
    target: tuple[str, str] | None = None
    """The name and help of the argument between the tenant and the file."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        if self.target:
            parser.add_argument(self.target[0], help=self.target[1])
        parser.add_argument("file", type=Path, help="CSV, TSV, xlsx, JSON, JSON Lines or YAML")
        parser.add_argument("--dry-run", action="store_true", help="check everything and save nothing")
        parser.add_argument("--sheet", help="the sheet of a workbook, when several fit")
        parser.add_argument("--encoding", help="for text that is neither UTF-8 nor UTF-16, such as cp1252")

    def run(self, actor: Actor, options: dict[str, Any]) -> None:
        path: Path = options["file"]
        try:
            file = path.open("rb")
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
        with file:
            if not file.seekable():
                raise CommandError(f"{path} is a pipe. Save its content to a file first.")
            source = Source(
                file, path.name, options["encoding"], options["sheet"], self._show_progress, options["dry_run"]
            )
            report = attempt(source, lambda: self.load(actor, source, options))
        self.stdout.write("\n".join([report.summary, *(f"Note: {note}" for note in report.notes)]))

    def load(self, actor: Actor, source: Source, options: dict[str, Any]) -> str:
        raise NotImplementedError

    def _show_progress(self, count: int) -> None:
        step, ending = (500, "\r") if count % 500 == 0 and self.stderr.isatty() else (10_000, "\n")
        if count % step == 0:
            self.stderr.write(f"Read {count:,} records", style_func=str, ending=ending)
