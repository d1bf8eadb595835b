"""What the export commands share."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

from django.core.management import CommandError


def add_output(parser: ArgumentParser) -> None:
    parser.add_argument("--output", "-o", type=Path, help="the file to write; default: standard output")


def write_out(pieces: Iterator[bytes], path: Path | None) -> None:
    if path is None:
        sys.stdout.buffer.writelines(pieces)
        return
    try:
        with path.open("wb") as file:
            file.writelines(pieces)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
