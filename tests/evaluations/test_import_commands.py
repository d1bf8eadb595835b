import json
import re
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from audit.models import AuditEvent
from audit.services import trail
from evaluations.models import Judgment, Run, Suite
from evaluations.services.imports import runs
from registry import templating
from registry.models import Block
from tests.support.files import file_command, json_lines
from tests.support.release import AGENT

CASES = "\ufeffinput;expected\r\nWhich code?;007\r\nWhich code?;007\r\n"
RUNS = "input,output,verdict,reason,correction\nHi,Hello,yes,,\nHi,Hello,no,Too short,Hello there\nBye,Bye,,,\n"


@pytest.fixture
def pawl(cast, tmp_path):
    return file_command(cast, tmp_path)


def listed(cast, version):
    cases = cast.viewer.get(f"/v1/eval-suites/codes/versions/{version}/cases", expect=200)["data"]
    return [(case["input"], case["expected"]) for case in cases]


def test_each_changed_file_is_the_next_version_and_a_repeat_is_none(cast, pawl):
    assert pawl("import_cases", "codes", content=CASES) == "Published codes 1.0.0 with 2 cases.\n"
    assert listed(cast, "1.0.0") == [("Which code?", "007")] * 2
    assert pawl("import_cases", "codes", content=CASES.replace(";", "\t")).startswith("Unchanged: codes 1.0.0")
    pawl("import_cases", "codes", "--input", "text", "--expected", "category", content="text,category\nNA,no\n")
    assert listed(cast, "1.0.1") == [("NA", "no")]


@pytest.mark.parametrize(
    ("last_row", "cause"),
    [
        ("a\0b,c,", "Text may not hold a NUL"),
        ('a,b,"[{""kind"": ""magic""}]"', "Invalid value 'magic'"),
        ('a,b,"[{""kind"": ""json-schema"", ""schema"": {""type"": 5}}]"', ".*[Ss]chema"),
    ],
)
def test_a_bad_last_row_is_named_and_nothing_is_imported(pawl, last_row, cause):
    with pytest.raises(CommandError, match=f"Line 1502: {cause}.* Nothing was imported"):
        pawl("import_cases", "codes", content="input,expected,checks\n" + "a,b,\n" * 1500 + last_row)
    assert not Suite.objects.exists()


def test_a_dry_run_shows_progress_and_leaves_no_trace(pawl):
    events = AuditEvent.objects.count()
    printed = pawl("import_cases", "codes", "--dry-run", content="input,expected,by\n" + "a,b,me\n" * 10_000)
    assert printed.splitlines() == [
        "Read 10,000 records",
        "Dry run, nothing was saved. An import would report: Published codes 1.0.0 with 10,000 cases.",
        "Note: Ignored the column 'by'.",
    ]
    assert (Suite.objects.count(), AuditEvent.objects.count()) == (0, events)


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ({"vars": {"long": "x" * 100_000, "many": ["a"] * 1000}}, "over 20 times the file's size"),
        ({"vars": dict.fromkeys("abcd", ["x"] * 10)}, "more than 1,000 combinations"),
        ({"vars": {"a": "x" * 1000}, "assert": [{"type": "equals", "value": "{{a}}" * 1000}]}, "100,000 characters"),
    ],
)
def test_a_small_file_cannot_grow_without_bound(pawl, test, cause):
    with pytest.raises(CommandError, match=f"Line 1: .*{cause}"):
        pawl("import_cases", "codes", content=json.dumps(test), name="tests.json")


def test_the_manuals_examples_import(release, pawl):
    cases, judged = re.findall(r"```csv\n(.*?)```", (Path(__file__).parents[2] / "docs/imports.md").read_text(), re.S)
    assert pawl("import_cases", "codes", content=cases) == "Published codes 1.0.0 with 2 cases.\n"
    assert pawl("import_runs", AGENT, content=judged) == f"Added 2 runs and 2 judgments to {AGENT}.\n"


def test_a_missing_file_is_named(cast, tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*absent\.csv: No such file"):
        call_command("import_cases", cast.tenant.slug, "codes", tmp_path / "absent.csv")


def test_imported_runs_and_judgments_make_a_test_set(cast, release, pawl):
    assert pawl("import_runs", AGENT, content=RUNS) == f"Added 3 runs and 2 judgments to {AGENT}.\n"
    cast.admin.post("/v1/eval-suites/judged/versions/from-judgments", {"agentId": AGENT}, expect=201)
    cases = cast.viewer.get("/v1/eval-suites/judged/versions/1.0.0/cases", expect=200)["data"]
    assert sorted((case["items"][0]["yes"], case["items"][0]["no"]) for case in cases) == [(0, 1), (1, 0)]
    assert Judgment.objects.get(verdict="no").correction == "Hello there"
    assert AuditEvent.objects.get(action="runs.imported").data == {"agentId": AGENT, "runs": 3, "judgments": 2}


def test_importing_runs_again_adds_only_what_is_new_or_changed(release, pawl):
    pawl("import_runs", AGENT, content=RUNS)
    assert pawl("import_runs", AGENT, content=RUNS).startswith("Added 0 runs and 0 judgments")
    edited = RUNS.replace("Hello,yes", "Hello,no").replace("Bye,Bye,", "Bye,Bye,yes") + "New,One,,,\n"
    assert pawl("import_runs", AGENT, content=edited).startswith("Added 1 run and 2 judgments")
    assert sorted(Judgment.objects.filter(unregistered_at=None).values_list("verdict", flat=True)) == [
        "no",
        "no",
        "yes",
    ]
    assert Run.objects.exclude(first_judged_at=None).count() == 3


def test_a_run_keeps_its_time_segments_cost_and_judgments_by_item(release, pawl):
    run = {"id": 7, "input": "q", "output": [{"id": "a"}, {"id": "b"}], "createdAt": "2024-03-01 09:30+02:00"}
    run |= {"segments": "company:acme/team:ops", "costUsd": 0.5}
    first, second = ({"judgments": [{"item": {"key": "b"}, "verdict": verdict}]} for verdict in ("yes", "no"))
    pawl("import_runs", AGENT, content=json_lines(run | first, run | second), name="runs.jsonl")
    saved = Run.objects.get()
    assert (saved.created_at.isoformat(), saved.cost_usd, saved.agent_version) == (
        "2024-03-01T07:30:00+00:00",
        0.5,
        "1.0.0",
    )
    assert saved.segments == [{"key": "company", "value": "acme"}, {"key": "team", "value": "ops"}]
    assert sorted(saved.judgments.values_list("pointer", "verdict")) == [("/1", "no"), ("/1", "yes")]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"agentVersion": "9.0.0"}, "has no version 9.0.0"),
        ({"judgments": [{"item": {"key": "x", "pointer": "/x"}, "verdict": "no"}]}, "names nothing"),
        ({"verdict": "no", "judgeClassId": "experts"}, "not a judge class"),
        ({"id": 0}, "another input or output"),
    ],
)
def test_a_bad_run_in_a_later_batch_undoes_the_earlier_ones(release, pawl, monkeypatch, fault, cause):
    monkeypatch.setattr(runs, "PIECE", 2)
    good = [{"id": number, "input": number, "output": "a", "verdict": "yes"} for number in range(4)]
    with pytest.raises(CommandError, match=f"Line 5: .*{cause}"):
        pawl("import_runs", AGENT, content=json_lines(*good, {"input": "q", "output": "a"} | fault), name="a.jsonl")
    assert not Run.objects.exists()


def test_runs_are_saved_in_batches(release, pawl):
    with CaptureQueriesContext(connection) as queries:
        pawl("import_runs", AGENT, content="input,output,verdict\n" + "a,b,yes\n" * 400)
    assert Judgment.objects.count() == 400
    assert len(queries) < 40


def test_langfuse_prompts_become_block_versions_that_render_the_same(pawl):
    text = 'Reply to {{ name }} as {"a":{}} or {{{name}}}, not {% x %}, {# y #} or {{two words}}.'
    chat = [{"role": "system", "content": "Be {{tone}}."}, {"type": "placeholder", "name": "history"}]
    prompts = [
        {"name": "Support/Greeting", "version": 3, "type": "text", "prompt": text, "config": {"temperature": 0}},
        {"name": "chat", "version": 1, "type": "chat", "prompt": chat, "config": {}},
    ]
    printed = pawl("import_prompts", content=json.dumps(prompts), name="prompts.json")
    assert all(
        part in printed for part in ("2 prompt versions", "placeholder 'history'", "config of 'Support/Greeting'")
    )
    greeting = Block.objects.get(name="Support.Greeting").latest
    assert (greeting.version, greeting.content["parameters"]) == ("3.0.0", [{"name": "name", "type": "string"}])
    rendered = templating.render(greeting.content["template"], [], {}, {"name": "Ann"})
    assert rendered == text.replace("{{ name }}", "Ann").replace("{{name}}", "Ann")
    assert "Published 0 prompt versions" in pawl("import_prompts", content=json.dumps(prompts), name="prompts.json")


def test_a_prompt_that_differs_from_a_published_version_stops_the_import(pawl):
    pawl("import_prompts", content="name,version,prompt\nold,1,Hello\n")
    with pytest.raises(CommandError, match=r"Line 3: old 1\.0\.0 exists"):
        pawl("import_prompts", content="name,version,prompt\nnew,1,Hi\nold,1,Changed\n")
    assert [block.name for block in Block.objects.all()] == ["old"]


def test_a_dry_run_counts_rows_of_one_run_once_however_far_apart_they_are(pawl, release, monkeypatch):
    monkeypatch.setattr(runs, "PIECE", 2)
    rows = json_lines(*({"id": name, "input": name, "output": "Hi", "verdict": "yes"} for name in "abcda"))
    report = f"Added 4 runs and 5 judgments to {AGENT}."
    assert report in pawl("import_runs", AGENT, "--dry-run", content=rows, name="runs.jsonl")
    assert not Run.objects.exists()
    assert report in pawl("import_runs", AGENT, content=rows, name="runs.jsonl")


def test_an_interrupted_import_keeps_whole_pieces_and_a_repeat_adds_the_rest(pawl, release, cast, monkeypatch):
    monkeypatch.setattr(runs, "PIECE", 2)
    rows = json_lines(*({"input": n, "output": "Hi", "verdict": "yes"} for n in range(5)))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(trail, "LISTENERS", [lambda event: Run.objects.count() > 2 and 1 / 0])
        pawl("import_runs", AGENT, content=rows, name="runs.jsonl")
    assert (Run.objects.count(), Judgment.objects.count()) == (2, 2)
    assert "Added 3 runs and 3 judgments" in pawl("import_runs", AGENT, content=rows, name="runs.jsonl")
    assert sum(event.data["runs"] for event in AuditEvent.objects.filter(action="runs.imported")) == 5
    call_command("verify_audit", cast.tenant.slug)
