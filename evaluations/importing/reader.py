"""The one way in: any supported file becomes a stream of records."""

from collections.abc import Iterator
from pathlib import PurePath

from core.errors import BadInput
from evaluations.importing import delimited, json_files, workbooks, yaml_files
from evaluations.importing.source import Record, Source
from evaluations.importing.tables import Columns

READERS = {
    ".csv": delimited.records,
    ".tsv": delimited.records,
    ".txt": delimited.records,
    ".xlsx": workbooks.records,
    ".json": json_files.records,
    ".jsonl": json_files.records,
    ".ndjson": json_files.records,
    ".yaml": yaml_files.records,
    ".yml": yaml_files.records,
}


def read_records(source: Source, columns: Columns) -> Iterator[Record]:
    read = READERS.get(PurePath(source.name).suffix.lower())
    if read is None:
        raise BadInput(f"The file's name must end in one of {', '.join(READERS)}.")
    if not source.size:
        raise BadInput("The file is empty.")
    count = 0
    try:
        for count, record in enumerate(read(source, columns), 1):
            source.on_record(count)
            yield record
    except RecursionError:
        raise BadInput("The file is nested too deeply.") from None
    if not count:
        raise BadInput("The file holds no records.")
