"""Runs, judgments, judge classes and test sets, through the API."""

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts.services.places import ProjectSpec, create_project
from core.actors import Role
from evaluations.models import Case, Judgment, Suite
from evaluations.services import judged_suites
from evaluations.services.suites import Heading, publish_cases
from evaluations.specs import CaseSpec
from tests.evaluations.bench import by_skill

RANKED = {"matches": [{"id": "a"}, {"id": "b"}]}
ACME = [{"key": "company", "value": "acme"}]


def record(bench, output="Hi", **fields):
    return bench.api.post("/v1/runs", {"agentId": "solver", "input": 1, "output": output, **fields}, expect=201)


def judge_class(bench, name="expert", **fields):
    body = {"scope": {"kind": "tenant"}, "name": name, "weight": 3, **fields}
    return bench.api.post("/v1/judge-classes", body, expect=201)["id"]


def build(bench, **fields):
    built = bench.api.post("/v1/eval-suites/sums/versions/from-judgments", {"agentId": "solver", **fields}, expect=201)
    return bench.api.get(f"/v1/eval-suites/sums/versions/{built['version']}/cases", expect=200)["data"]


def code(answer):
    return answer["error"]["code"]


def test_a_recorded_run_names_the_live_version_and_items_that_can_be_judged(bench):
    run = record(bench, RANKED)
    assert (run["agentVersion"], run["items"][1]) == ("1.0.0", {"key": "b", "pointer": "/matches/1", "rank": 1})
    made = bench.judge(run["id"], "no", item=run["items"][1])
    found = bench.api.get(f"/v1/judgments/{made['id']}", expect=200)
    assert (found["itemValue"], found["run"]["output"]) == ({"id": "b"}, RANKED)


@pytest.mark.parametrize("item", [{"key": "c"}, {"key": "a", "pointer": "/matches/2"}])
def test_an_item_that_the_output_lacks_is_refused(bench, item):
    assert code(bench.judge(record(bench, RANKED)["id"], "yes", item=item, expect=400)) == "item-not-found"
    assert not Judgment.objects.exists()


def test_an_unknown_or_foreign_run_cannot_be_judged(bench, outsider):
    assert code(bench.judge("nonsense", "yes", expect=404)) == "run-not-found"
    assert code(bench.judge(record(bench)["id"], "yes", by=outsider, expect=404)) == "run-not-found"


def test_judging_again_replaces_the_same_judges_earlier_verdict(bench):
    run_id = record(bench)["id"]
    first, second = bench.judge(run_id, "yes"), bench.judge(run_id, "no")
    other = bench.judge(run_id, "yes", participantId="customer-7")
    assert [row["id"] for row in bench.api.get("/v1/judgments", expect=200)["data"]] == [other["id"], second["id"]]
    assert bench.api.get(f"/v1/judgments/{first['id']}", expect=200)["supersededBy"] == second["id"]


def test_only_a_reviewer_removes_someone_elses_judgment(bench, cast):
    path = f"/v1/judgments/{bench.judge(record(bench)['id'], 'no')['id']}/unregister"
    cast.member.post(path, expect=403)
    assert cast.reviewer.post(path, expect=200)["unregistered"] is True
    cast.reviewer.post(path, expect=404)


def test_a_restricted_class_admits_only_its_judges_and_shows_their_ids_only_to_admins(bench, cast):
    rule = {"minReviewerRole": "standard", "principalKinds": ["user"], "principalIds": [cast.reviewer.actor.id]}
    class_id, run_id = judge_class(bench, assertableBy=rule), record(bench)["id"]
    for refused in (cast.member, cast.service, cast.admin):
        assert (
            code(bench.judge(run_id, "yes", by=refused, judgeClassId=class_id, expect=403)) == "judge-class-not-allowed"
        )
    assert bench.judge(run_id, "yes", by=cast.reviewer, judgeClassId=class_id)["restricted"] is True
    path = f"/v1/judge-classes/{class_id}"
    assert "principalIds" not in cast.viewer.get(path, expect=200)["assertableBy"]
    assert cast.admin.send("PATCH", path, {"weight": 0}, expect=200)["assertableBy"] == {**rule, "principalCount": 1}
    assert "assertableBy" not in cast.admin.send("PATCH", path, {"assertableBy": None}, expect=200)


def test_a_class_applies_only_in_its_scope_and_until_it_is_retired(bench, cast):
    other = create_project(cast.operator, ProjectSpec("Other", "other"))
    elsewhere = judge_class(bench, scope={"kind": "project", "projectId": str(other.pk)})
    retired = judge_class(bench)
    taken = bench.api.post(
        "/v1/judge-classes", {"scope": {"kind": "tenant"}, "name": "expert", "weight": 1}, expect=409
    )
    assert code(taken) == "judge-class-name-taken"
    bench.api.post(f"/v1/judge-classes/{retired}/unregister", expect=200)
    for class_id in (elsewhere, retired, "nonsense"):
        assert code(bench.judge(record(bench)["id"], "yes", judgeClassId=class_id, expect=400)).endswith(
            "not-applicable"
        )


def test_a_test_set_sums_each_items_judgments_by_weight(bench, cast):
    class_id, run_id = judge_class(bench, assertableBy={"minReviewerRole": "admin"}), record(bench)["id"]
    bench.judge(run_id, "yes", by=cast.member)
    bench.judge(run_id, "no", judgeClassId=class_id, reason="Rude", correction="Hello")
    [case] = build(bench)
    assert (case["caseId"], case["subject"]) == (run_id, {"kind": "agent", "id": "solver", "version": "1.0.0"})
    assert case["corrections"] == [{"value": "Hello", "pointer": "", "restricted": True}]
    assert case["items"] == [
        {
            "key": "answer",
            "pointer": "",
            "yes": 1,
            "no": 1,
            "yesWeight": 1,
            "totalWeight": 4,
            "restricted": {"yesWeight": 0, "totalWeight": 3},
            "reasons": [{"verdict": "no", "reason": "Rude", "judgeClassId": class_id, "restricted": True}],
        }
    ]


def test_a_test_set_takes_only_the_judged_runs_that_were_asked_for(bench, cast, monkeypatch):
    class_id = judge_class(bench)
    runs = [record(bench, **fields)["id"] for fields in ({}, {"segments": ACME}, {"agentVersion": "1.0.1"}, {})]
    made = [bench.judge(run_id, "yes") for run_id in runs[:3]]
    bench.judge(runs[0], "no", by=cast.member, judgeClassId=class_id)

    def chosen(**fields):
        return [runs.index(case["caseId"]) for case in build(bench, **fields)]

    assert chosen() == [2, 1, 0]
    assert chosen(minJudgments=2) == chosen(judgeClassIds=[class_id]) == chosen(until=made[1]["createdAt"]) == [0]
    assert chosen(segments=ACME) == [1]
    assert chosen(agentVersion="1.0.1") == chosen(since=made[2]["createdAt"]) == [2]
    path = "/v1/eval-suites/sums/versions/from-judgments"
    assert (
        "No judged run"
        in bench.api.post(path, {"agentId": "solver", "minJudgments": 3}, expect=400)["error"]["message"]
    )
    monkeypatch.setattr(judged_suites, "MAX_JUDGED_CASES", 2)
    built = bench.api.post(path, {"agentId": "solver"}, expect=201)
    assert (built["caseCount"], built["truncated"]) == (2, True)


def test_a_time_beyond_the_calendar_is_refused(bench):
    edge = "0001-01-01T00:00:00+01:00"
    bench.api.post("/v1/eval-suites/sums/versions/from-judgments", {"agentId": "solver", "since": edge}, expect=400)
    assert "out of range" in bench.api.get("/v1/eval-runs", expect=400, **{"from": edge})["error"]["message"]


def test_listed_cases_keep_their_json_types_and_equal_inputs_stay_apart(bench):
    given = {"input": {"n": 1.0, "id": "007"}, "expected": None, "checks": [{"kind": "contains", "value": "x"}]}
    assert bench.cases([given, given])["caseCount"] == 2
    first, second = bench.api.get("/v1/eval-suites/sums/versions/1.0.0/cases", expect=200)["data"]
    assert first.pop("caseId") != second["caseId"]
    assert first == {**given, "output": None, "items": [], "subject": {"kind": "agent", "id": "", "version": ""}}
    assert type(first["input"]["n"]) is float


@pytest.mark.parametrize(
    ("name", "cases", "cause"),
    [
        ("sums", [], "at least one case"),
        ("Set A, draft", [{"input": 1}], "letters, digits"),
        ("sums", [{"expected": 1}], "input"),
        ("sums", [{"input": "ok\x00done"}], "NUL"),
        ("sums", [{"input": 1, "checks": [{"kind": "regex", "pattern": "("}]}], "RE2"),
        ("sums", [{"input": 1}, {"input": 2, "checks": [{"kind": "json-schema", "schema": {"type": 3}}]}], "Case 2"),
    ],
)
def test_bad_cases_are_refused_with_the_cause_and_publish_nothing(cast, name, cases, cause):
    refused = cast.admin.post(f"/v1/eval-suites/{name}/versions/from-cases", {"cases": cases}, expect=400)
    assert cause in refused["error"]["message"] and not Suite.objects.exists()


def test_a_published_version_never_changes_and_only_an_admin_adds_another(bench, cast):
    bench.cases(1)
    path, body = "/v1/eval-suites/sums/versions/from-cases", {"cases": [{"input": 1}]}
    assert code(cast.admin.post(path, {**body, "version": "1.0.0"}, expect=409)) == "eval-suite-already-registered"
    cast.senior.post(path, body, expect=403)
    for status in (201, 403):
        cast.member.post("/v1/eval-suites/acme.mine/versions/from-cases", body, expect=status)
    with pytest.raises(IntegrityError), transaction.atomic():
        Case.objects.update(data={})


def test_the_same_cases_can_be_left_unpublished(cast):
    def publish(count):
        return publish_cases(cast.operator, Heading("sums"), map(CaseSpec, range(count)), unless_same=True).version

    assert [publish(1500), publish(1500), publish(1)] == ["1.0.0", "1.0.0", "1.0.1"]


def test_someone_limited_to_another_project_sees_no_evidence(bench, cast, stub):
    bench.runner(stub(by_skill))
    bench.judge(record(bench)["id"], "yes")
    bench.cases(1)
    replay_id = bench.compare().results.get().result["runIds"][0]
    limited = cast.person(Role.ADMIN, project_ids=[create_project(cast.operator, ProjectSpec("Other", "other")).pk])
    assert [limited.get(f"/v1/{name}", expect=200)["data"] for name in ("judgments", "eval-suites", "eval-runs")] == [
        []
    ] * 3
    bench.judge(replay_id, "yes", by=limited, expect=404)


def test_lists_make_a_fixed_number_of_queries(bench, stub):
    bench.runner(stub(by_skill))

    def queries(count):
        for number in range(count):
            bench.judge(record(bench)["id"], "yes", judgeClassId=judge_class(bench, f"{count}-{number}"))
            bench.api.post(f"/v1/eval-suites/s{count}{number}/versions/from-cases", {"cases": [{"input": 1}]})
            version = bench.cases(count)["version"]
            run = bench.compare()
        paths = ["judgments", "judge-classes", "eval-suites", "eval-suites/sums/versions", "eval-runs"]
        with CaptureQueriesContext(connection) as made:
            for path in [*paths, f"eval-suites/sums/versions/{version}/cases", f"eval-runs/{run.pk}/cases"]:
                bench.api.get(f"/v1/{path}", expect=200)
        return len(made)

    assert queries(1) == queries(3)
