import csv
import io

import pytest
from django.core.management import call_command

from core.tenancy import tenant_scope
from evaluations.services import exports
from tests.support.files import file_command
from tests.support.release import SUITE

FORMULAS = ['=HYPERLINK("x")', "+1+1", "-2+3", "@SUM(A1)", "\t=1", " =1", "＝1"]


def publish(cast, cases):
    cast.admin.post("/v1/eval-suites/set/versions/from-cases", {"version": "1.0.0", "cases": cases}, expect=201)


def rows_of(response):
    assert response["Content-Type"] == "text/csv; charset=utf-8"
    with tenant_scope(None):
        content = b"".join(response.streaming_content)
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_no_exported_cell_is_a_formula(cast, monkeypatch):
    monkeypatch.setattr(exports, "BATCH", 2)
    publish(cast, [{"input": formula, "expected": "-1.5"} for formula in FORMULAS])
    rows = rows_of(cast.viewer.get("/v1/eval-suites/set/versions/1.0.0/export"))
    assert [(row["input"], row["expected"]) for row in rows] == [(f"'{formula}", "-1.5") for formula in FORMULAS]


@pytest.mark.parametrize(
    ("name", "first"), [("set.csv", {"input": 'a;"b"\né'}), ("set.jsonl", {"input": {"n": 1.0}, "expected": False})]
)
def test_an_export_imports_again_as_the_same_cases(cast, tmp_path, name, first):
    full = {
        "input": "q",
        "expected": "007",
        "output": "7",
        "mustPass": True,
        "checks": [{"kind": "regex", "pattern": "0+"}],
    }
    publish(cast, [first, full | {"segments": [{"key": "company", "value": "a/b"}]}])
    call_command("export_cases", cast.tenant.slug, "set", "--output", tmp_path / name)
    printed = file_command(cast, tmp_path)("import_cases", "set", content=(tmp_path / name).read_bytes(), name=name)
    assert printed.startswith("Unchanged")


def test_a_comparison_has_a_row_for_each_case_with_both_answers(cast, release, tmp_path):
    run_id = release.evaluated(skill=15)["evaluation"]["evalRunId"]
    rows = rows_of(cast.viewer.get(f"/v1/eval-runs/{run_id}/export"))
    assert [row["outcome"] for row in rows] == ["same"] * 5 + ["fixed"] * 10 + ["same"] * 5
    shown = [rows[5][name] for name in ("input", "expected", "current", "candidate", "currentScore", "candidateScore")]
    assert shown == ['{"n":5}', "answer 5", "no idea", "answer 5", "0.0", "1.0"]
    call_command("export_comparison", cast.tenant.slug, run_id, "-o", tmp_path / "out.csv")
    assert len((tmp_path / "out.csv").read_bytes().splitlines()) == 21


def test_an_unfinished_comparison_and_another_tenants_files_are_refused(cast, release, outsider):
    run_id = release.act(release.propose(), "evaluate", {"suiteId": SUITE})["evaluation"]["evalRunId"]
    cast.viewer.get(f"/v1/eval-runs/{run_id}/export", expect=409)
    outsider.get(f"/v1/eval-runs/{run_id}/export", expect=404)
    outsider.get(f"/v1/eval-suites/{SUITE}/versions/1.0.0/export", expect=404)
