"""Test cases from plain tables and documents, promptfoo's tests and Langfuse's dataset items."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import UNSET

from core.errors import BadInput
from evaluations.importing import promptfoo
from evaluations.importing.reader import read_records
from evaluations.importing.source import Record, Source, folded
from evaluations.importing.tables import Columns
from evaluations.scoring.values import as_data

EXPECTED = ("expected", "expectedOutput")
OPTIONAL = ("checks", "output", "mustPass", "segments")


@dataclass(frozen=True)
class CaseOptions:
    """Several inputs make an object. An `expected` of "" says that the file has no expected values."""

    inputs: Sequence[str] = ()
    expected: str | None = None
    skip_unsupported: bool = False

    @property
    def input_names(self) -> Sequence[str]:
        return self.inputs or ("input",)

    @property
    def expected_names(self) -> Sequence[str]:
        return EXPECTED if self.expected is None else [self.expected] if self.expected else []


def read_cases(source: Source, options: CaseOptions) -> Iterator[tuple[Record, dict[str, Any]]]:
    """Each case in the shape that the API takes, with the record it came from."""
    keys = options.inputs or (*options.input_names, *promptfoo.MARKS)
    unsupported = promptfoo.Unsupported()
    for record in read_records(source, Columns(keys, (*options.expected_names, *OPTIONAL))):
        with record.blamed():
            is_test = not options.inputs and promptfoo.is_test(record)
            for case in promptfoo.cases_of(record, unsupported) if is_test else _plain_cases(record, options, source):
                if not case.get("checks") and "expected" not in case:
                    source.note("Has no expected value or check, so its answers must be judged")
                yield record, case
    unsupported.report(source, refuse=not options.skip_unsupported)


def _plain_cases(record: Record, options: CaseOptions, source: Source) -> list[dict[str, Any]]:
    from_langfuse = record.has("datasetName") or record.has("datasetId") or record.has("sourceTraceId")
    if from_langfuse and record.get("status") == "ARCHIVED":
        source.note("Left out an archived item")
        return []
    case = {"input": _input(record, options.input_names), "expected": record.get(*options.expected_names)}
    if from_langfuse and record.in_table:
        case = {name: _unpacked(cell) for name, cell in case.items()}
    taken = {folded(name) for name in (*options.input_names, *options.expected_names)}
    readers: tuple[Callable[[str], Any], ...] = record.data, record.get, record.flag, record.segments
    case |= {name: read(name) for name, read in zip(OPTIONAL, readers, strict=True) if folded(name) not in taken}
    unused = [name for key, name in record.names.items() if key not in taken and key not in map(folded, OPTIONAL)]
    _require_expected(record, options, unused)
    for name in () if from_langfuse else unused:
        source.note(f"Ignored the column {name!r}", times=0)
    return [{name: value for name, value in case.items() if value is not UNSET and value is not None}]


def _input(record: Record, names: Sequence[str]) -> Any:
    for name in names:
        if not record.has(name):
            raise BadInput(f"there is no {name!r} among: {', '.join(record.fields)}.")
    if len(names) > 1:
        return {name: record.fields[record.names[folded(name)]] for name in names}
    if (value := record.get(*names)) is UNSET:
        raise BadInput(f"{names[0]!r} is empty.")
    return value


def _require_expected(record: Record, options: CaseOptions, unused: list[str]) -> None:
    """Answers under another name would otherwise be left behind, and the test set would check nothing."""
    if not options.expected_names or any(map(record.has, options.expected_names)):
        return
    if options.expected or (record.in_table and unused and not any(map(record.has, OPTIONAL))):
        raise BadInput(
            f"there is no {options.expected_names[0]!r} among: {', '.join(record.fields)}. "
            "Name the column of expected values, or say that there is none."
        )


def _unpacked(cell: Any) -> Any:
    """Langfuse's CSV export writes structured values as JSON."""
    return as_data(cell) if isinstance(cell, str) and cell.startswith(("{", "[", '"')) else cell
