"""People's and the model judge's verdicts on new answers."""

import json

import pytest

from core.errors import BadInput, Conflict
from evaluations.api.evaluation import evaluation_of
from evaluations.models import JudgeClass
from evaluations.options import Overrides, Plan
from evaluations.services import comparisons
from evaluations.services.results import cases_with
from tests.evaluations.bench import by_skill, completion

RUBRIC = [{"kind": "rubric", "rubric": "It is right."}]


def rescore(bench, run):
    return bench.finish(comparisons.rescore(bench.api.actor, run))


def grader(body):
    answer = json.loads(body["messages"][1]["content"])["answer"]
    return completion(json.dumps({"reason": "So it says.", "pass": answer.startswith("right")}))


def test_new_answers_win_only_once_people_have_judged_them_and_nothing_is_replayed(bench, stub):
    server = bench.runner(stub(by_skill))
    for number in range(5, 17):
        run = bench.api.post("/v1/runs", {"agentId": "solver", "input": number, "output": "wrong 5"}, expect=201)
        bench.judge(run["id"], "no")
    bench.api.post("/v1/eval-suites/sums/versions/from-judgments", {"agentId": "solver"}, expect=201)
    run = bench.compare(repetitions=2)
    assert (run.passed, evaluation_of(run).awaiting_judgment, evaluation_of(run).judging_could_change) == (
        False,
        12,
        True,
    )
    for row in run.results.all():
        bench.judge(row.result["awaiting"][0]["runId"], "yes")
    again = rescore(bench, run)
    assert (again.passed, again.summary["rescoreOf"], again.calls, len(server.calls)) == (True, str(run.pk), 0, 48)
    assert rescore(bench, again).passed is True and bench.finish(run).passed is False

    rebuilt = bench.api.post("/v1/eval-suites/sums/versions/from-judgments", {"agentId": "solver"}, expect=201)
    bench.runner(server)
    assert (rebuilt["caseCount"], bench.compare().passed) == (12, True)


def test_a_correction_on_a_replay_becomes_a_check_on_its_case(bench, stub):
    bench.runner(stub(by_skill))
    bench.cases([{"input": 7}])
    run = bench.compare("1.0.2")
    bench.judge(run.results.get().result["runIds"][0], "no", correction="right 7")
    assert [case.case.input for case in cases_with(bench.compare(), "fixed")] == [7]


def test_a_run_with_overrides_becomes_evidence_only_for_the_version_that_pins_them(bench, stub):
    bench.runner(stub(by_skill))
    bench.cases(20)
    run = bench.compare("1.0.0", plan=Plan(overrides=Overrides(settings={"tuning": {"skill": 1000}}), unscored=[19]))
    with pytest.raises(Conflict):
        comparisons.rescore(bench.api.actor, run, published_as=bench.version("1.0.2"))
    again = bench.finish(comparisons.rescore(bench.api.actor, run, published_as=bench.version("1.0.1")))
    assert (again.summary["candidate"]["version"], "overrides" in again.summary["candidate"]) == ("1.0.1", False)
    assert (again.passed, evaluation_of(again).paired.fixed) == (True, 14)


def test_only_a_completed_run_is_rescored(bench, stub):
    bench.runner(stub(by_skill))
    bench.cases(1)
    with pytest.raises(Conflict):
        comparisons.rescore(bench.api.actor, bench.start())


def test_rubrics_need_a_model_judge(bench, stub):
    bench.runner(stub(by_skill))
    bench.cases([{"input": 1, "checks": RUBRIC}])
    with pytest.raises(BadInput, match="PUT /v1/model-judge"):
        bench.start()


def test_the_model_judge_grades_each_distinct_answer_once_and_its_agreement_with_people_is_shown(bench, stub):
    bench.runner(stub(by_skill))
    judge = bench.model_judge(stub(grader))
    bench.cases([{"input": number, "checks": RUBRIC} for number in range(15)])
    run = bench.compare(repetitions=2)
    assert (run.passed, len(judge.calls), "judgeAgreement" in run.summary) == (True, 25, False)
    fixed = cases_with(run, "fixed")
    assert fixed[0].judge_notes[0].reason == "So it says."
    for case, verdict in zip(fixed, ["yes", "yes", "no"], strict=False):
        bench.judge(case.candidate[0].run_id, verdict)
    agreement = {"answers": 3, "agreed": 2, "judgeTooLenient": 1, "judgeTooStrict": 0}
    assert (rescore(bench, run).summary["judgeAgreement"], len(judge.calls)) == (agreement, 25)


@pytest.mark.parametrize("failure", [completion('{"reason": "unsure"}'), (500, {}), (503, {})])
def test_six_passes_and_four_judge_errors_are_six_of_ten_with_the_errors_shown(bench, stub, failure):
    bench.runner(stub(by_skill))
    judge = bench.model_judge(
        stub(lambda body: failure if any(f"right {n}" in str(body) for n in "6789") else grader(body))
    )
    bench.cases([{"input": number, "checks": RUBRIC} for number in range(10)])
    run = bench.compare()
    assert (evaluation_of(run).candidate, run.summary["judgeErrors"]) == (0.6, 4)
    assert run.summary["commonErrors"][0]["source"] == "judge"
    judge.answer = grader
    again = bench.compare()
    assert (again.calls, evaluation_of(again).candidate) == (4, 1)


def test_nobody_judges_as_the_model_and_it_counts_as_restricted_only_when_told_to(bench, stub):
    bench.runner(stub(by_skill))
    judge = bench.model_judge(stub(grader))
    bench.cases([{"input": number, "checks": RUBRIC} for number in range(15)])
    run = bench.compare(class_weights="restricted-only")
    assert (run.passed, judge.calls) == (False, [])
    replay_id = run.results.first().result["runIds"][0]
    bench.judge(replay_id, "yes", by=bench.cast.service, judgeClassId=str(JudgeClass.objects.get().pk), expect=403)
    bench.api.put("/v1/model-judge", {"providerId": "grader", "model": "small", "restricted": True}, expect=200)
    assert bench.compare(class_weights="restricted-only").passed is True
