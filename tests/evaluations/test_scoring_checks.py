import msgspec
import pytest

from core.errors import BadInput
from evaluations.scoring.checks import Check, Equals, ToolCall, validate_checks
from evaluations.scoring.items import items_of
from evaluations.scoring.sampling import Sample, input_position, sampled, shuffled


def check(kind, **fields):
    return msgspec.convert({"kind": kind, **fields}, Check)


@pytest.mark.parametrize(
    ("expected", "output", "passes"),
    [
        ("card_arrival", " card_arrival\n", True),
        ("card_arrival", "Card_Arrival", False),
        ("card_arrival", {"intent": "card_arrival"}, True),
        ("card_arrival", {"intent": "refund", "runnerUp": "card_arrival"}, False),
        ("card_arrival", ["card_arrival", "refund"], False),
        ("3", 3, True),
        ("3", 3.0, True),
        (3, "3", True),
        ("007", 7, False),
        ("007", "007", True),
        ("1.10", "1.1", False),
        ("TRUE", True, True),
        ("1", True, False),
        ([1], [True], False),
        ("null", None, True),
        ("", None, False),
        ('{"a": 1, "b": [2]}', {"b": [2], "a": 1}, True),
        ('{"a": 1}', '{"a":1}', True),
        ("[1, 2]", [2, 1], False),
        ("[1]", "[" * 100_000, False),
        ("3", "1e999", False),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_expected_value_judges_an_output_of_any_type(expected, output, passes):
    assert Equals(expected).passes(output) is passes


@pytest.mark.parametrize(
    ("kind", "fields", "good", "bad"),
    [
        ("equals", {"value": "Straße", "ignoreCase": True}, "STRASSE", "street"),
        ("equals", {"value": 2, "pointer": "/a/1"}, '{"a": [1, 2]}', {"a": [2]}),
        ("equals", {"value": "x", "pointer": "/a/0"}, {"a": ["x"]}, {"a": "xyz"}),
        ("equals", {"value": None, "pointer": "/a"}, {"a": None}, {}),
        ("contains", {"value": 'say "hi"'}, {"reply": 'I say "hi"'}, 'Say "hi"'),
        ("contains", {"value": "bonjour", "ignoreCase": True}, "Bonjour!", 3),
        ("contains", {"value": "1", "pointer": "/-"}, {"-": 1}, [1]),
        ("not-contains", {"value": "a\nb"}, "ab", {"text": ["a\nb"]}),
        ("not-contains", {"value": "sorry", "pointer": "/reply"}, {"reply": "Yes"}, {"other": "Yes"}),
        ("regex", {"pattern": "^(a+)+$"}, "aaa", "a" * 5000 + "!"),
        ("regex", {"pattern": r"\d", "negate": True}, "none", 12),
        ("json-schema", {"schema": {"type": "object", "required": ["a"]}}, '{"a": 1}', "not JSON"),
        ("json-schema", {"schema": {"type": "string"}, "pointer": "/a"}, {"a": "1"}, {"a": 1}),
        ("numeric", {"value": 1, "tolerance": 0.1}, "1.1", 1.11),
        ("numeric", {"value": 200, "relativeTolerance": 0.01}, {"total": 198}, 10**400),
        ("numeric", {"value": 1}, 1, True),
    ],
    ids=lambda value: str(value)[:20],
)
def test_each_check_passes_a_good_answer_and_fails_a_bad_one(kind, fields, good, bad):
    assert check(kind, **fields).passes(good)
    assert not check(kind, **fields).passes(bad)


def test_a_tool_must_be_called_with_at_least_the_named_arguments():
    refund = check("tool-called", name="refund", arguments={"amount": 20})
    assert refund.passes([ToolCall("lookup"), ToolCall("refund", '{"amount": 20, "note": "late"}')])
    assert not refund.passes([ToolCall("refund", {"amount": 200}), ToolCall("pay", {"amount": 20}), ToolCall("refund")])


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("regex", {"pattern": r"(a)\1"}, "RE2"),
        ("equals", {"value": 1, "pointer": "a"}, "pointer"),
        ("contains", {"value": ""}, "value"),
        ("contains", {"value": "a", "caseless": True}, "caseless"),
        ("numeric", {"value": 1, "tolerance": -1}, "tolerance"),
        ("similar", {}, "similar"),
    ],
)
def test_a_malformed_check_is_refused_with_its_cause(kind, fields, cause):
    with pytest.raises(msgspec.ValidationError, match=cause):
        check(kind, **fields)


def test_an_invalid_schema_is_refused_when_it_is_published():
    with pytest.raises(BadInput):
        validate_checks([check("json-schema", schema={"type": "nothing"})])


@pytest.mark.parametrize(
    ("output", "items"),
    [
        ("text", [("answer", "", None)]),
        ({"matches": []}, [("answer", "", None)]),
        ([{"id": 7, "tags": ["x"]}, {"key": "k"}, "bare"], [("7", "/0", 0), ("k", "/1", 1), ("/2", "/2", 2)]),
        ({"a/b": {"c": [{"id": "x"}, {"id": "x"}]}}, [("x", "/a~1b/c/0", 0), ("/a~1b/c/1", "/a~1b/c/1", 1)]),
    ],
)
def test_an_output_is_one_answer_or_its_ranked_elements(output, items):
    assert [item[:3] for item in items_of(output)] == items


def test_a_sample_splits_each_stratum_and_gives_both_parts_a_failure():
    has_a_no = {f"case-{n}": n < 2 for n in range(102)}
    search, hold_out = (sampled(has_a_no, Sample(part, "seed", 0.1)) for part in ("search", "hold-out"))
    assert sorted(search + hold_out) == sorted(has_a_no)
    assert (len(hold_out), sum(map(has_a_no.get, hold_out))) == (11, 1)
    assert hold_out != sampled(has_a_no, Sample("hold-out", "other", 0.1))


def test_the_order_depends_on_the_seed_and_not_on_the_given_order():
    ids = [str(n) for n in range(50)]
    assert shuffled(ids, "a") == shuffled(reversed(ids), "a") != shuffled(ids, "b")


def test_an_input_keeps_its_side_however_it_is_spelled():
    sides = [input_position({"text": f"Where is card {n}", "n": n}) for n in range(1000)]
    assert sides == [input_position({"n": n, "text": f"where is  card {n}"}) for n in range(1000)]
    assert 260 < sum(side < 0.3 for side in sides) < 340
