"""Test sets and comparisons as files, a piece at a time."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain
from typing import Any, Literal

import msgspec
from django.db.models import QuerySet
from msgspec import UNSET

from core.errors import Conflict
from core.tenancy import tenant_scope
from evaluations.models import EvalRun, SuiteVersion
from evaluations.scoring.values import as_text
from evaluations.services.results import ComparedCase, GivenAnswer, Scored, compared
from evaluations.specs import CaseContent, CaseSpec

SuiteFormat = Literal["csv", "jsonl"]

BATCH = 1000
CASE_COLUMNS = ("input", "expected", "checks", "output", "mustPass", "segments")
COMPARISON_COLUMNS = (
    *("caseId", "outcome", "input", "expected", "segments", "current", "candidate"),
    *("currentScore", "candidateScore", "currentError", "candidateError"),
)
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")


def export_suite(version: SuiteVersion, file_format: SuiteFormat) -> Iterator[bytes]:
    """JSON Lines keeps every type, and imports again as the same cases."""
    batches = ([_spec(case.data) for case in batch] for batch in _batches(version.cases.all(), "data"))
    if file_format == "jsonl":
        return map(msgspec.json.Encoder().encode_lines, batches)
    return csv_pieces(CASE_COLUMNS, ([_case_cells(spec) for spec in batch] for batch in batches))


def export_comparison(run: EvalRun) -> Iterator[bytes]:
    if run.kind != EvalRun.JUDGED or run.summary is None:
        raise Conflict("Only a finished comparison on a test set can be exported.")
    if run.cases_removed:
        raise Conflict("The answers of this comparison are no longer kept.")
    batches = _batches(run.results.all(), "outcome", "result")
    return csv_pieces(COMPARISON_COLUMNS, (_comparison_rows(run, batch) for batch in batches))


def _batches(rows: QuerySet[Any], *columns: str) -> Iterator[list[Any]]:
    values, after = rows.order_by("position").values_list("position", *columns, named=True), -1
    while batch := list(values.filter(position__gt=after)[:BATCH]):
        yield batch
        after = batch[-1].position


def _spec(data: Any) -> CaseSpec:
    content = msgspec.convert(data, CaseContent)
    return CaseSpec(**{name: getattr(content, name) for name in CaseSpec.__struct_fields__})


def _case_cells(case: CaseSpec) -> list[Any]:
    return [case.input, case.expected, case.checks or None, case.output, case.must_pass or None, case.segments or None]


def _comparison_rows(run: EvalRun, results: list[Scored]) -> list[list[Any]]:
    # A streamed answer is read after its request has left the tenant's scope.
    with tenant_scope(run.tenant_id):
        return [_comparison_cells(each) for each in compared(run, results)]


def _comparison_cells(each: ComparedCase) -> list[Any]:
    versions = each.current, each.candidate
    return [
        *(each.case_id, each.outcome, each.case.input, each.case.expected, each.case.segments or None),
        *map(_outputs, versions),
        *(each.result["paired"][version] for version in ("current", "candidate")),
        *("; ".join(dict.fromkeys(answer.error for answer in answers if answer.error)) for answers in versions),
    ]


def _outputs(answers: list[GivenAnswer]) -> Any:
    """One answer, or each repetition's where they differ."""
    outputs = [answer.output for answer in answers]
    return outputs[0] if outputs and outputs.count(outputs[0]) == len(outputs) else outputs or None


def csv_pieces(header: Iterable[str], batches: Iterable[list[list[Any]]]) -> Iterator[bytes]:
    # The byte-order mark makes Excel read UTF-8. Quotes keep a cell whole where Excel splits at semicolons.
    yield "\ufeff".encode()
    for rows in chain([[list(header)]], batches):
        csv.writer(text := StringIO(), quoting=csv.QUOTE_ALL).writerows(map(_cell, row) for row in rows)
        yield text.getvalue().encode()


def _cell(value: Any) -> str:
    """An apostrophe stops a spreadsheet from running text as a formula."""
    text = "" if value is None or value is UNSET else as_text(value)
    return f"'{text}" if FORMULA.match(text) and not NUMBER.fullmatch(text) else text
