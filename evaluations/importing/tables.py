"""What CSV files and workbooks share: finding the header, and pairing each row with it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from core.errors import BadInput
from evaluations.importing.source import Record, folded

HEADER_SEARCH_ROWS = 50


@dataclass(frozen=True)
class Columns:
    """What a kind of import looks for. A header holds at least one of `key`."""

    key: Sequence[str]
    optional: Sequence[str] = ()

    def likeness(self, cells: Sequence[str]) -> int:
        """How many known names a row holds, so that a title which says only `Input` loses to the real header."""
        names = {folded(cell).rstrip("0123456789") if cell.startswith("__") else folded(cell) for cell in cells}
        if names.isdisjoint(map(folded, self.key)):
            return 0
        return len(names.intersection(map(folded, (*self.key, *self.optional))))

    def not_found(self, rows: Iterable[Sequence[str]]) -> BadInput:
        widest = max(([cell.strip()[:40] for cell in row if cell.strip()] for row in rows), key=len, default=[])
        return BadInput(f"No column is named {self.key[0]!r}. The header seems to be: {', '.join(widest[:20])}.")

    def wrapped(self, document: dict[str, object]) -> str | None:
        """The key under which an API's answer or a configuration holds its list of records, if it is one."""
        if self.likeness(list(document)):
            return None
        return next((key for key in WRAPPERS if key in document), None)


WRAPPERS = ("tests", "cases", "runs", "data", "items", "results", "memories")


def table_records(header: Sequence[str], rows: Iterable[tuple[str, list[str]]]) -> Iterator[Record]:
    """Takes the rows below the header, each with its place."""
    named = {position: name.strip() for position, name in enumerate(header) if name.strip()}
    for name, count in Counter(map(folded, named.values())).items():
        if count > 1:
            raise BadInput(f"The header has {count} columns named {name!r}. Rename or remove all but one.")
    width = max(named) + 1
    for place, cells in rows:
        filled = [position for position, cell in enumerate(cells) if cell.strip()]
        if not filled or cells == header:
            continue
        if len(cells) < width:
            raise BadInput(
                f"{place}: the header has {width} columns, but this row has {len(cells)}: {cells[0][:60]!r}."
            )
        # Left of the last name, a column without one is a row number that a data frame added.
        if filled[-1] >= width:
            raise BadInput(
                f"{place}: {cells[filled[-1]][:60]!r} is under no column name. "
                "Name the column or, if a cell holds the separator, put that cell in double quotes."
            )
        yield Record(place, {name: cells[position] for position, name in named.items()}, in_table=True)
