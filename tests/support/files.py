import io

import openpyxl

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
