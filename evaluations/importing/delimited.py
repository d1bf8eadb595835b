"""CSV and TSV. The separator is whichever one splits a line into the column names that are wanted."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain, islice, product

from core.errors import BadInput
from evaluations.importing.source import MAX_VALUE_CHARACTERS, Record, Source
from evaluations.importing.tables import HEADER_SEARCH_ROWS, Columns, table_records

SEPARATORS = ",;\t|"

csv.field_size_limit(MAX_VALUE_CHARACTERS)


def records(source: Source, columns: Columns) -> Iterator[Record]:
    with source.text() as text:
        head = list(islice(text, HEADER_SEARCH_ROWS))
        splits = {(at, sep): _split(head[at], sep) for at, sep in product(range(len(head)), SEPARATORS)}
        if not any(map(columns.likeness, splits.values())):
            raise columns.not_found(islice(splits.values(), 5 * len(SEPARATORS)))
        at, separator = max(splits, key=lambda split: columns.likeness(splits[split]))
        # Spaces after the separator belong to the cells, unless the header has them too.
        padded = f"{separator} " in head[at].rstrip()
        rows = _rows(chain(head[at:], text), at, separator, padded)
        yield from table_records(next(rows)[1], rows)


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _rows(lines: Iterable[str], lines_above: int, separator: str, padded: bool) -> Iterator[tuple[str, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=padded, strict=True)
    place = f"Line {lines_above + 1}"
    try:
        for cells in reader:
            yield place, cells
            place = f"Line {lines_above + reader.line_num + 1}"
    except csv.Error as error:
        raise BadInput(
            f"{place}: a quoted cell does not end properly ({error}). Inside double quotes, write each quote twice."
        ) from None
