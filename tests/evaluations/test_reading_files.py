import csv
import io
import json
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import BadInput
from evaluations.importing import json_files, workbooks
from evaluations.importing.cases import CaseOptions, read_cases
from evaluations.importing.reader import READERS
from tests.support.files import source_of, workbook

ROWS = [("Where, oh; where?", "007"), ("Café", "1.10"), ("NA", "no"), ('two\n"lines"', " padded ")]
CASES = [{"input": text, "expected": expected} for text, expected in ROWS]


def table(rows=ROWS, header=("input", "expected"), **dialect):
    csv.writer(text := io.StringIO(), lineterminator="\n", **dialect).writerows([header, *rows])
    return text.getvalue()


def cases_in(content, name="cases.csv", encoding=None, sheet=None, **options):
    source = source_of(content, name, encoding=encoding, sheet=sheet)
    return [case for _, case in read_cases(source, CaseOptions(**options))]


SAVED_AS = {
    "clean": table(),
    "a byte-order mark and semicolons": "\ufeff" + table(delimiter=";"),
    "tabs": table(delimiter="\t"),
    "Excel's Unicode text": table(delimiter="\t").replace("\n", "\r\n").encode("utf-16"),
    "old Mac line ends": table().replace("\n", "\r"),
    "other capitals and spaces": table(header=("Input ", "EXPECTED ")),
    "a title": "Input\nExported, today\n\n" + table(),
    "a separator line": "sep=;\n" + table(delimiter=";"),
    "empty rows": table([ROWS[0], (), ("", ""), ("  ",), *ROWS[1:], ("", "")]),
    "every cell quoted and spaced": table(quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "a data frame's index": table([(number, *row) for number, row in enumerate(ROWS)], ("", "input", "expected")),
    "a trailing separator": table([(*row, "") for row in ROWS], ("input", "expected", "")),
    "two files joined": table(ROWS[:2]) + table(ROWS[2:]),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_table_as_people_save_it_gives_the_clean_cases(way):
    assert cases_in(SAVED_AS[way]) == CASES


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps(CASES, indent=2)),
        ("a.JSON", json.dumps({"version": "1.0.0", "cases": CASES}).encode("utf-16")),
        ("a.jsonl", "\r\n\r\n".join(map(json.dumps, CASES))),
        ("a.jsonl", json.dumps(CASES)),
        ("a.yaml", json.dumps(CASES)),
        (
            "a.xlsx",
            workbook(
                Notes=[["Input"]], Data=[["Title"], [], [None, "Input", "Expected"], *([None, *row] for row in ROWS)]
            ),
        ),
    ],
    ids=lambda value: value if len(value) < 10 else "",
)
def test_every_format_gives_the_same_cases(name, content):
    assert cases_in(content, name) == CASES


def test_yaml_keeps_what_was_typed():
    typed = "".join(f"- input: q\n  expected: {text}\n" for text in ("007", "1.10", "NA", "no", "2024-01-02", "3"))
    assert [case["expected"] for case in cases_in(typed, "a.yml")] == ["007", "1.10", "NA", "no", "2024-01-02", 3]


def test_a_workbook_cell_is_the_text_it_shows():
    cells = [(7, "000"), (1.1, "0.00"), 3.0, 0.1 + 0.2, (0.125, "0%"), True, date(2024, 1, 2), 12345678901234]
    book = workbook(Data=[["input", "expected"], *(["q", cell] for cell in cells)])
    shown = ["007", "1.10", "3", "0.3", "13%", "TRUE", "2024-01-02", "12345678901234"]
    assert [case["expected"] for case in cases_in(book, "a.xlsx")] == shown


TWO_SHEETS = workbook(Old=[["input"], ["a"]], New=[["input"], ["b"]])
ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "input,expected\n", "no records"),
        ("a.pdf", "input", "must end in"),
        ("a.csv", "text;category\na;b\n", "No column is named 'input'.*text, category"),
        ("a.csv", "input,answer\na,b\n", "no 'expected' among: input, answer"),
        ("a.csv", "input,Input\na,b\n", "2 columns named 'input'"),
        ("a.csv", 'Title\ninput,expected\n"a\nb",c\nwell, hello,d\n', "Line 5: 'd' is under no column name"),
        ("a.csv", "input,expected\na,b\nTotal\n", "Line 3: the header has 2 columns"),
        ("a.csv", 'input,expected\na,b\n"open,c\nd,e\n', "Line 3: a quoted cell"),
        ("a.csv", "input,expected\n,b\n", "Line 2: 'input' is empty"),
        ("a.csv", "input,must pass\na,maybe\n", "Line 2: mustPass is 'maybe'"),
        ("a.csv", "input,checks\na,[{\n", "Line 2: in 'checks': This is not valid JSON"),
        ("a.csv", table().encode("cp1252"), "not utf-8 text, near .*Caf"),
        ("a.jsonl", '{"input": 1}\n\n{"input": 2\n{"input": 3}\n', "Line 3: the object is not valid JSON"),
        ("a.json", '[\n{"input": 1},\n"two"]', "Line 3: expected a JSON object"),
        ("a.json", '[{"input": 1},', "cut short"),
        ("a.json", '{"input": NaN}', "Line 1: a number is NaN"),
        ("a.json", '{"input": ' + "[" * 5000, "nested too deeply"),
        ("a.yaml", "- input: " + "[" * 5000, "nested too deeply|not valid YAML"),
        ("a.yaml", "- input: a\n\t- b\n", "Line 2: this is not valid YAML"),
        ("a.yaml", "- input: a\n  input: b\n", "Line 2: the key 'input' appears twice"),
        ("a.yaml", ALIAS_BOMB, "aliases repeat"),
        ("a.xlsx", "input,expected\n", "not a readable xlsx"),
        ("a.xlsx", TWO_SHEETS, "'Old' and 'New' both fit"),
        ("a.xlsx", workbook(Data=[["input", "expected"], ["a", "#REF!"]]), "Row 2: cell B2 holds the error #REF!"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 45 else "",
)
def test_a_bad_file_is_refused_with_its_cause(name, content, cause):
    with pytest.raises(BadInput, match=cause):
        cases_in(content, name)


def test_options_settle_what_is_ambiguous():
    assert cases_in(table().encode("cp1252"), encoding="cp1252") == CASES
    assert cases_in(TWO_SHEETS, "a.xlsx", sheet="New") == [{"input": "b"}]
    assert cases_in("input,answer\na,b\n", expected="") == [{"input": "a"}]
    assert cases_in("Q,Lang,Output\na,,b\n", inputs=["q", "lang"], expected="output") == [
        {"input": {"q": "a", "lang": ""}, "expected": "b"}
    ]


def test_what_is_left_out_is_noted():
    source = source_of("input,expected,author\na,,me\nb,,me\nc,d,me\n")
    assert len(list(read_cases(source, CaseOptions()))) == 3
    assert source.notes == {
        "Ignored the column 'author'": 0,
        "Has no expected value or check, so its answers must be judged": 2,
    }


def test_a_workbook_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_MEGABYTES", 0)
    with pytest.raises(BadInput, match="unpacks to more"):
        cases_in(TWO_SHEETS, "a.xlsx")


@pytest.mark.parametrize("size", [1, 2, 7, 50])
def test_json_reads_the_same_wherever_a_chunk_ends(monkeypatch, size):
    monkeypatch.setattr(json_files, "CHUNK_CHARACTERS", size)
    read = list(read_cases(source_of(json.dumps(CASES, indent=1), "a.json"), CaseOptions()))
    assert [case for _, case in read] == CASES
    assert [record.place for record, _ in read] == ["Line 2", "Line 6", "Line 10", "Line 14"]


@pytest.mark.parametrize(
    ("name", "content"), [("a.csv", table(ROWS * 9000)), ("a.json", json.dumps(CASES * 9000))], ids=["csv", "json"]
)
def test_the_first_case_comes_before_the_file_is_read(name, content):
    source = source_of(content, name)
    cases = read_cases(source, CaseOptions())
    next(cases)
    assert source.file.tell() < len(content) / 4


PIECES = ["input", "vars", "assert", "tests", "type", "contains", "value", "__expected", "&a ", "*a", "<<", "null", "1"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(list(READERS)), st.lists(st.sampled_from([*PIECES, *'\n\n"{}[],;\t\0', ": ", "- ", "  "])))
def test_any_text_is_read_or_refused_but_never_crashes(suffix, pieces):
    with suppress(BadInput):
        assert all("input" in case for case in cases_in("".join(pieces), f"a{suffix}"))
