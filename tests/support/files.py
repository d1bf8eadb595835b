import io
import json

import openpyxl
from django.core.management import call_command

from evaluations.importing.source import Source


def source_of(content, name="cases.csv", **options):
    return Source(io.BytesIO(content.encode() if isinstance(content, str) else content), name, **options)


def workbook(**sheets):
    """A cell is a value, or a (value, number format) pair."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row_number, row in enumerate(rows, 1):
            for column, content in enumerate(row, 1):
                value, number_format = content if isinstance(content, tuple) else (content, None)
                cell = sheet.cell(row_number, column, value)
                cell.number_format = number_format or cell.number_format
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def file_command(cast, folder):
    """Runs an import command on some content, and returns what it printed."""

    def run(command, *arguments, content, name="file.csv"):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        flags = next((at for at, argument in enumerate(arguments) if argument.startswith("--")), len(arguments))
        printed = io.StringIO()
        call_command(
            command, cast.tenant.slug, *arguments[:flags], path, *arguments[flags:], stdout=printed, stderr=printed
        )
        return printed.getvalue()

    return run


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)
