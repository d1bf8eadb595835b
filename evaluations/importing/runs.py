"""Recorded runs with their judgments, from plain records or chat logs."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import UNSET

from core.errors import BadInput
from evaluations.importing import chat_logs
from evaluations.importing.reader import read_records
from evaluations.importing.source import Record, Source, folded
from evaluations.importing.tables import Columns
from evaluations.scoring.values import as_data, as_text

ID = ("id", "runId", "custom_id")
CREATED = ("createdAt", "created", "timestamp")
VERDICT = ("verdict", "judgment")
JUDGMENT = ("reason", "correction", "judgeClassId", "participantId")
COLUMNS = Columns(
    ("input", *chat_logs.MARKS),
    ("output", "agentVersion", "segments", "costUsd", "judgments", *ID, *CREATED, *VERDICT, *JUDGMENT),
)
KNOWN = {folded(name) for name in (*COLUMNS.key, *COLUMNS.optional, "response", "choices")}


def read_runs(source: Source) -> Iterator[tuple[Record, dict[str, Any]]]:
    """Each run with the API's field names, plus `id`, `createdAt` and `judgments`."""
    for record in read_records(source, COLUMNS):
        with record.blamed():
            run = _run_of(record)
        for key in record.names.keys() - KNOWN:
            source.note(f"Ignored the column {record.names[key]!r}", times=0)
        yield record, run


def _run_of(record: Record) -> dict[str, Any]:
    is_chat = chat_logs.is_chat(record)
    exchange = chat_logs.exchange_of(record) if is_chat else (record.get("input"), record.get("output"))
    run = dict(zip(("input", "output"), exchange, strict=True))
    for name, value in run.items():
        if value is UNSET:
            raise BadInput(f"{name!r} is missing or empty. The columns are: {', '.join(record.fields)}.")
    cost, own_id = record.get("costUsd"), record.get(*ID)
    return run | _given(
        id=own_id if own_id is UNSET else as_text(own_id),
        agentVersion=record.get("agentVersion"),
        costUsd=_cost(cost) if isinstance(cost, str) else cost,
        segments=record.segments(),
        createdAt=_moment(record.get(*CREATED)),
        judgments=_judgments(record),
    )


def _judgments(record: Record) -> list[dict[str, Any]]:
    listed = msgspec.convert(record.data("judgments") or [], list[dict[str, Any]])
    own = _given(verdict=record.get(*VERDICT), **{name: record.get(name) for name in JUDGMENT})
    if isinstance(own.get("verdict"), dict):
        listed.append(own["verdict"])
    elif "verdict" in own or "correction" in own:
        listed.append({"verdict": "no"} | own)
    elif "reason" in own:
        raise BadInput("there is a reason but no verdict.")
    return [judgment | _verdict(Record(record.place, judgment).flag("verdict")) for judgment in listed]


def _verdict(passed: bool | None) -> dict[str, str]:
    return {} if passed is None else {"verdict": "yes" if passed else "no"}


def _cost(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise BadInput(f"costUsd is {text!r}; write a number with a decimal point, such as 0.012.") from None


def _moment(value: Any) -> Any:
    if value is UNSET:
        return UNSET
    try:
        seconds = as_data(value)
        # A small number is more likely a spreadsheet's day count, or 20250131, than a second of the last century.
        is_unix_time = isinstance(seconds, int | float) and seconds >= 10**9
        if is_unix_time and seconds >= 10**12:
            seconds /= 1000
        moment = datetime.fromtimestamp(seconds, UTC) if is_unix_time else datetime.fromisoformat(str(value).strip())
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat()
    except (ValueError, OverflowError, OSError):
        raise BadInput(f"createdAt is {value!r}; write it as 2025-01-31T09:30:00Z, or as Unix time.") from None


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not UNSET}
