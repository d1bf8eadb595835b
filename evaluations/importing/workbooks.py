"""Excel workbooks. A cell is read as the text that the sheet shows, so that `007` and `1.10` survive."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal
from itertools import islice
from typing import Any
from zipfile import ZipFile

from core.errors import BadInput
from evaluations.importing.source import Record, Source
from evaluations.importing.tables import HEADER_SEARCH_ROWS, Columns, table_records

MAX_UNPACKED_MEGABYTES = 256
MAX_COLUMNS = 256
MAX_ROWS = 2**20
PADDED_NUMBER = re.compile(r"(?P<whole>0{1,30})(\.(?P<places>0{1,30}))?(?P<percent>%?)")


def records(source: Source, columns: Columns) -> Iterator[Record]:
    with closing(_opened(source)) as workbook:
        sheets = [sheet for sheet in workbook.worksheets if source.sheet in (None, sheet.title)]
        if not sheets:
            raise BadInput(f"No sheet is named {source.sheet!r}. The sheets are: {', '.join(workbook.sheetnames)}.")
        heads = {sheet: [_texts(row) for row in islice(_rows(sheet), HEADER_SEARCH_ROWS)] for sheet in sheets}
        headers = {sheet: max(head, key=columns.likeness, default=[]) for sheet, head in heads.items()}
        best = max(map(columns.likeness, headers.values()))
        if not best:
            raise columns.not_found(row for head in heads.values() for row in head[:5])
        sheet, *others = (sheet for sheet in sheets if columns.likeness(headers[sheet]) == best)
        if others:
            raise BadInput(f"The sheets {sheet.title!r} and {others[0].title!r} both fit. Name the sheet to import.")
        yield from table_records(headers[sheet], _below(sheet, headers[sheet], heads[sheet].index(headers[sheet]) + 1))


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except Exception as error:  # openpyxl lets through whatever the zip, XML or its own code raises.
        raise BadInput(
            f"The file is not a readable xlsx workbook ({error}). Save it again, without a password."
        ) from None


def _opened(source: Source) -> Any:
    from openpyxl import load_workbook

    with _damage_named(), warnings.catch_warnings(action="ignore"), ZipFile(source.file) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise BadInput(f"The workbook unpacks to more than {MAX_UNPACKED_MEGABYTES} MB. Save it as CSV.")
        return load_workbook(source.file, read_only=True, data_only=True, keep_links=False)


def _rows(sheet: Any) -> Iterator[Any]:
    # Some exporters declare a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    with _damage_named():
        for row in islice(sheet.iter_rows(), MAX_ROWS):
            yield row[:MAX_COLUMNS]


def _below(sheet: Any, header: list[str], header_row: int) -> Iterator[tuple[str, list[str]]]:
    for number, row in enumerate(islice(_rows(sheet), header_row, None), header_row + 1):
        for cell in row:
            if cell.data_type == "e":
                raise BadInput(f"Row {number}: cell {cell.coordinate} holds the error {cell.value}.")
        yield f"Row {number}", _texts(row) + [""] * (len(header) - len(row))


def _texts(row: Any) -> list[str]:
    with _damage_named():
        return [_shown(cell) for cell in row]


def _shown(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case bool(truth):
            return str(truth).upper()
        case int(number) | float(number):
            return _number(Decimal(f"{number:.15g}" if isinstance(number, float) else number), cell.number_format)
        case datetime() as moment if moment.time() == time():
            return moment.date().isoformat()
        case other:
            return str(other).replace("_x000D_", "").replace("\r\n", "\n")


def _number(number: Decimal, number_format: str) -> str:
    padded = PADDED_NUMBER.fullmatch(number_format)
    if not padded:
        return f"{number:f}"
    places = len(padded["places"] or "")
    number *= 100 if padded["percent"] else 1
    number = number.quantize(Decimal(10) ** -places, ROUND_HALF_UP, Context(prec=400))
    return f"{number:0{len(padded['whole']) + bool(places) + places + (number < 0)}f}{padded['percent']}"
