import json

import msgspec
import pytest

from core.errors import BadInput
from evaluations.importing.assertions import checks_of, parse_assertion
from evaluations.importing.cases import CaseOptions, read_cases
from evaluations.importing.memories import read_memories
from evaluations.importing.prompts import read_prompts
from evaluations.importing.runs import read_runs
from evaluations.scoring.checks import Check
from tests.support.files import json_lines, source_of


def cases_in(source, **options):
    return [case for _, case in read_cases(source, CaseOptions(**options))]


def runs_in(*records):
    return [run for _, run in read_runs(source_of(json_lines(*records), "runs.jsonl"))]


def contains(value, ignore_case=False):
    return {"kind": "contains", "value": value, "ignoreCase": ignore_case}


@pytest.mark.parametrize(
    ("cell", "passing", "failing"),
    [
        ("Note: closed", "Note: closed", "closed"),
        ("equals:007", "007", "7"),
        ("contains: Oslo", "Oslo it is", "oslo"),
        ("icontains:oslo", "OSLO", "Lima"),
        ("not-icontains:sorry", "Gladly", "Sorry"),
        ('contains-all:a, "b, c"', "a b, c", "a b c"),
        ("icontains-any:1.5,yes", "YES", "105"),
        ("not-contains-any:a,b", "c", "b"),
        ("starts-with:(a)", "(a) b", "b (a)"),
        (r"regex:^\d{3}$", "123", "1234"),
        (r"not-regex:\d", "none", "1"),
        ("not-equals:a.c", "abc", "a.c"),
        ("not-starts-with:As an AI", "Not As an AI", "As an AI, no"),
        ("is-json", '{"a": 1}', "plain words"),
        ('is-json:{"required": ["a"], "type": "object"}', '{"a": 1}', "{}"),
        ("contains:{{ city }}", "to Oslo", "to {{ city }}"),
    ],
)
def test_a_promptfoo_assertion_keeps_its_meaning(cell, passing, failing):
    checks = msgspec.convert(checks_of(parse_assertion(cell), {"city": "Oslo"}), list[Check])
    assert all(check.passes(passing) for check in checks)
    assert not all(check.passes(failing) for check in checks)


def test_a_promptfoo_table_gives_variables_and_checks():
    source = source_of(
        "Tests\nlanguage;body;__metadata:tags[];__expected1;__expected2\nfr;007;a;icontains:x;grade:Polite\n"
    )
    checks = [contains("x", True), {"kind": "rubric", "rubric": "Polite"}]
    assert cases_in(source) == [{"input": {"language": "fr", "body": "007"}, "checks": checks}]


def test_a_promptfoo_configuration_gives_its_tests_with_defaults_lists_and_references():
    configuration = """
prompts: ["Say {{word}}"]
shared: &shared {tone: warm}
tests:
  - vars: {<<: *shared, word: [no, 007]}
    assert:
      - type: assert-set
        assert: [{$ref: "#/assertionTemplates/echo"}]
defaultTest:
  vars: {tone: cold, language: en}
  assert: [{type: contains, value: 1.10}]
assertionTemplates:
  echo: {type: contains, value: "{{word}}"}
"""
    assert cases_in(source_of(configuration, "promptfooconfig.yaml")) == [
        {"input": {"tone": "warm", "language": "en", "word": word}, "checks": [contains("1.10"), contains(word)]}
        for word in ("no", "007")
    ]


def test_what_cannot_be_honoured_is_named_and_never_run(tmp_path):
    trace = tmp_path / "ran"
    tests = f"""
- vars: {{q: !!python/object/apply:os.mkdir ["{trace}"]}}
  assert: [{{type: python, value: "open('{trace}', 'w')"}}, {{type: contains, value: a}}]
- vars: {{q: "file://secret.txt"}}
  options: {{transform: output.trim()}}
  assert:
    - {{type: python, value: "1"}}
    - {{type: regex, value: "(?<=a)b"}}
    - {{type: equals, value: "{{{{ q | upper }}}}"}}
"""
    named = ["assertion python (line 2 and 1 more)", "option transform", "variable q", "(?<=a)b", "template logic"]
    with pytest.raises(BadInput) as refusal:
        cases_in(source_of(tests, "tests.yaml"))
    source = source_of(tests, "tests.yaml")
    assert [case["checks"] for case in cases_in(source, skip_unsupported=True)] == [[contains("a")], []]
    assert all(name in str(refusal.value) and name in " ".join(source.notes) for name in named)
    assert not trace.exists()


@pytest.mark.parametrize(
    "cell", ["javascript:1", "fn:1", "file://check.py", "similar(0.8):hi", "not-is-json", "is-sql"]
)
def test_an_unsupported_cell_never_becomes_an_expected_answer(cell):
    with pytest.raises(BadInput, match=r"cannot honour the assertion .* \(line 2\)"):
        cases_in(source_of(f"q,__expected\na,{cell}\n"))


def test_tests_in_another_file_are_pointed_out():
    with pytest.raises(BadInput, match="import that file"):
        cases_in(source_of("tests: file://tests.csv\n", "promptfooconfig.yaml"))


def test_langfuse_items_read_the_same_from_its_api_and_its_csv():
    items = [
        {"id": "1", "datasetName": "d", "status": "ACTIVE", "input": {"q": "a"}, "expectedOutput": "007"},
        {"id": "2", "datasetName": "d", "status": "ARCHIVED", "input": "old", "expectedOutput": None},
    ]
    table = 'id,datasetName,status,input,expectedOutput\n1,d,ACTIVE,"{""q"":""a""}",007\n2,d,ARCHIVED,old,\n'
    for source in source_of(json.dumps({"data": items, "meta": {"page": 1}}), "items.json"), source_of(table):
        assert cases_in(source) == [{"input": {"q": "a"}, "expected": "007"}]
        assert source.notes == {"Left out an archived item": 1}


SYSTEM, QUESTION = {"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hi"}
ANSWER = {"role": "assistant", "content": "Hello"}
LOOK_UP = [{"role": "assistant", "content": None, "tool_calls": [{"id": "1"}]}, {"role": "tool", "content": "42"}]


@pytest.mark.parametrize(
    "log",
    [
        {"messages": [SYSTEM, QUESTION, ANSWER]},
        {"messages": [QUESTION, *LOOK_UP, ANSWER]},
        {"messages": [QUESTION | {"role": "User "}, ANSWER]},
        {"messages": [{"role": "user", "content": [{"type": "text", "text": "Hi"}]}], "choices": [{"message": ANSWER}]},
        {"request": {"messages": [SYSTEM, QUESTION]}, "response": {"body": {"choices": [{"message": ANSWER}]}}},
    ],
)
def test_a_chat_log_is_the_question_and_the_final_answer(log):
    assert runs_in(log) == [{"input": "Hi", "output": "Hello", "judgments": []}]


def test_a_longer_conversation_is_kept_as_the_input():
    [run] = runs_in({"messages": [SYSTEM, QUESTION, ANSWER, QUESTION, ANSWER], "verdict": False})
    assert run["input"] == {"messages": [QUESTION, ANSWER, QUESTION]}
    assert run["judgments"] == [{"verdict": "no"}]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"messages": [QUESTION]}, "does not end with an assistant"),
        ({"messages": [{"role": "user", "content": [{"type": "image_url"}]}, ANSWER]}, "only text"),
        ({"messages": [QUESTION | {"role": "human"}, ANSWER]}, "The role 'human'"),
        ({"input": "a"}, "'output' is missing"),
        ({"input": "a", "output": "b", "createdAt": "01/02/2024"}, "createdAt is '01/02/2024'"),
        ({"input": "a", "output": "b", "createdAt": "45293"}, "createdAt is '45293'"),
        ({"input": "a", "output": "b", "costUsd": "0,5"}, "decimal point"),
        ({"input": "a", "output": "b", "verdict": 0.5}, "write yes or no"),
    ],
)
def test_an_unclear_run_is_refused(record, cause):
    with pytest.raises(BadInput, match=f"Line 1: .*{cause}"):
        runs_in(record)


@pytest.mark.parametrize("moment", [1700000000, "1700000000", 1700000000000, "2023-11-14 23:13:20+01:00"])
def test_a_time_is_the_same_instant_however_it_is_written(moment):
    assert runs_in({"input": "a", "output": "b", "created": moment})[0]["createdAt"] == "2023-11-14T22:13:20+00:00"


def test_prompts_named_in_other_scripts_keep_ids_of_their_own():
    first, second = (block["id"] for _, block in read_prompts(source_of("name,prompt\n挨拶,a\n要約,b\n")))
    assert first != second
    assert first.startswith("prompt-")


def test_memories_of_several_users_are_never_mixed():
    memories = [{"id": user, "memory": f"{user} likes tea", "user_id": user, "hash": "x"} for user in ("ann", "bo")]
    export = json.dumps({"results": memories})
    with pytest.raises(BadInput, match="'ann' and of 'bo'"):
        list(read_memories(source_of(export, "mem0.json")))
    [(_, memory)] = read_memories(source_of(export, "mem0.json"), user_id="bo")
    assert (memory.text, memory.payload) == ("bo likes tea", {"id": "bo", "user_id": "bo"})
