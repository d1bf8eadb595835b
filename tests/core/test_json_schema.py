import pytest

from core.errors import BadInput
from core.json_schema import check_schema, violations


def test_violations_name_their_place():
    schema = {"properties": {"k": {"$ref": "#/$defs/small"}}, "$defs": {"small": {"maximum": 5}}}
    assert violations(schema, {"k": 5}) == []
    assert violations(schema, {"k": 6})[0].startswith("/k: 6 is greater")


@pytest.mark.parametrize("keyword", ["$ref", "$schema"])
def test_a_schema_never_makes_pawl_fetch_a_url(stub, keyword):
    server = stub(lambda body: {})
    server.verify_request = lambda *request: server.calls.append(request)
    with pytest.raises(BadInput):
        check_schema({keyword: server.url})
    assert server.calls == []


def test_a_schema_whose_references_double_the_work_is_refused():
    doubling = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(40)}
    with pytest.raises(BadInput, match="parts"):
        check_schema({"$ref": "#/$defs/d0", "$defs": {**doubling, "d40": {}}})


def test_patterns_do_not_backtrack():
    assert violations({"pattern": "^(a+)+$"}, "a" * 5000 + "!")


@pytest.mark.parametrize("schema", [{"type": "nothing"}, {"pattern": "("}, {"$ref": "#/missing"}, "text"])
def test_a_broken_schema_is_bad_input(schema):
    with pytest.raises(BadInput):
        check_schema(schema)


def test_a_schema_that_refers_to_itself_works():
    tree = {"type": "array", "items": {"$ref": "#"}}
    assert (violations(tree, [[], [[]]]), len(violations(tree, [[1]]))) == ([], 1)
    assert violations({"$ref": "#"}, 1) == []
