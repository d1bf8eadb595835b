from collections import Counter
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from core.errors import BadInput, ProviderUnavailable
from evaluations.api.evaluation import evaluation_of
from evaluations.models import Case, EvalRun, Lease
from evaluations.options import Overrides, Plan, PromptOverride
from evaluations.runners.chat import Chat
from evaluations.scoring.sampling import Sample
from evaluations.services import comparisons
from evaluations.services.asking import Question, ask_agent, ask_model
from evaluations.services.results import cases_with
from registry.models import Provider
from tests.evaluations.bench import Bench, by_skill, completion, skill


def versions_called(server):
    return Counter(call["agentVersion"] for call in server.calls)


def test_a_real_gain_passes_and_each_case_shows_both_answers(bench, stub):
    server = bench.runner(stub(by_skill))
    bench.cases(20)
    run = bench.compare()
    shown = evaluation_of(run)
    assert (run.status, run.passed, run.done, run.total, run.calls, run.spent_usd) == (
        "completed",
        True,
        20,
        20,
        40,
        None,
    )
    assert (shown.baseline, shown.candidate, shown.better, shown.paired.fixed, shown.cases) == (0.25, 1, True, 15, 20)
    first = cases_with(run, "fixed")[0]
    assert (first.case.input, first.current[0].output, first.candidate[0].output) == (5, "wrong 5", "right 5")
    assert {call["instructions"] for call in server.calls if call["input"] == 7} == {"Solve 7."}
    assert not Lease.objects.exists()


def test_three_repetitions_are_three_real_calls(bench, stub):
    server = bench.runner(stub(by_skill))
    bench.cases(1)
    bench.compare(repetitions=3)
    assert sorted(call["repetition"] for call in server.calls) == [0, 0, 1, 1, 2, 2]


def test_proposals_share_the_current_versions_replays_also_across_versions_of_the_test_set(bench, stub):
    server = bench.runner(stub(by_skill))
    bench.cases(10)
    bench.compare()
    bench.cases([{"input": number, "expected": f"right {number}"} for number in range(10, -1, -1)])
    assert bench.compare("1.0.2").passed is False
    assert versions_called(server) == {"1.0.0": 11, "1.0.1": 10, "1.0.2": 11}


def test_replays_are_reused_for_a_day_or_until_the_runner_is_saved_again(bench, stub):
    server = bench.runner(stub(by_skill))
    bench.cases(3)
    assert [bench.compare().calls for _ in range(2)] == [6, 0]
    bench.runner(server)
    assert bench.compare().calls == 6
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert bench.compare().calls == 6


def test_evaluating_again_reruns_only_the_errors(bench, stub):
    server = bench.runner(stub(lambda body: (503, {}) if body["input"] >= 18 and skill(body) > 5 else by_skill(body)))
    bench.cases(20)
    first = bench.compare()
    assert (first.summary["status"], first.summary["errors"]) == ("partial", 2)
    assert first.summary["commonErrors"] == [
        {"source": "candidate", "message": "The runner answered 503: {}", "count": 2}
    ]
    server.answer = by_skill
    again = bench.compare()
    assert (again.calls, again.summary["errors"]) == (2, 0)


@pytest.mark.parametrize("status", [500, 503])
def test_a_candidate_that_errors_on_the_cases_it_would_lose_does_not_win(bench, stub, status):
    def answer(body):
        if skill(body) == 5:
            return {"output": f"right {body['input']}" if body["input"] % 4 else "wrong"}
        return (status, {}) if body["input"] % 4 in (1, 2) else by_skill(body)

    bench.runner(stub(answer))
    bench.cases(60)
    run = bench.compare()
    assert (run.status, run.passed, evaluation_of(run).candidate) == ("completed", False, 0.5)


def test_a_change_that_fixes_a_crash_can_win(bench, stub):
    bench.runner(stub(lambda body: (500, {}) if skill(body) == 5 else by_skill(body)))
    bench.cases(70)
    assert bench.compare().passed is True


def test_a_variable_that_the_case_lacks_is_an_error_that_names_it(cast, stub):
    bench = Bench(cast, instructions="About {{ topic }}")
    server = bench.runner(stub(lambda body: {"output": body["instructions"]}))
    values = ["C:\\users\\new", "{{x}}"]
    bench.cases([*({"input": {"topic": v}, "expected": f"About {v}"} for v in values), {"input": {}, "expected": ""}])
    run = bench.compare()
    assert "topic" in run.summary["commonErrors"][0]["message"]
    assert (run.summary["errors"], evaluation_of(run).candidate, len(server.calls)) == (1, pytest.approx(2 / 3), 4)
    assert run.calls == 4


def test_a_nul_from_the_agent_is_stored_with_a_visible_replacement(bench, stub):
    bench.runner(stub(lambda body: {"output": "ok\x00done\ud800"}))
    bench.cases(1)
    assert cases_with(bench.compare(), "same")[0].candidate[0].output == "ok\ufffddone\ufffd"


def test_an_unreachable_runner_fails_the_run_soon_with_the_cause(bench, stub):
    bench.runner(stub(by_skill)).stop()
    bench.cases(300)
    run = bench.compare()
    assert (run.status, run.passed) == ("failed", None)
    assert "could not be reached" in run.error and run.calls < 20


def test_a_runner_at_a_blocked_address_fails_the_run_without_a_call(bench, stub, settings):
    server = bench.runner(stub(by_skill))
    bench.cases(3)
    settings.PAWL_OUTBOUND_ALLOW = []
    assert "PAWL_OUTBOUND_ALLOW" in bench.compare().error
    assert server.calls == []


def test_a_runner_that_fails_every_case_fails_the_run(bench, stub):
    bench.runner(stub(lambda body: (404, {"error": "no such page"})))
    bench.cases(2)
    assert "no such page" in bench.compare().error


def test_an_agent_without_a_runner_is_refused_with_what_to_do(bench):
    bench.cases(1)
    with pytest.raises(BadInput, match="PUT /v1/agents/solver/runner"):
        bench.start()
    assert not EvalRun.objects.exists()


def test_a_cancelled_run_makes_no_call_and_can_resume(bench, stub):
    server = bench.runner(stub(by_skill))
    bench.cases(20)
    run = bench.finish(comparisons.cancel(bench.api.actor, bench.start()))
    assert (run.status, server.calls) == ("cancelled", [])
    assert bench.finish(comparisons.resume(bench.api.actor, run)).passed is True


def test_the_spending_cap_is_overrun_by_no_more_than_the_calls_in_flight(bench, stub):
    server = bench.runner(stub(lambda body: {**by_skill(body), "costUsd": 1}), concurrency=4)
    bench.cases(30)
    run = bench.compare(max_cost_usd=10)
    assert (run.status, "spending cap" in run.error) == ("failed", True)
    assert 10 <= run.spent_usd == len(server.calls) < 14
    run = bench.finish(comparisons.resume(bench.api.actor, run, max_cost_usd=60))
    assert (run.passed, run.done, run.spent_usd, len(server.calls)) == (True, 30, 60, 60)


def test_a_spent_quota_stops_the_run_and_it_resumes_a_day_later_without_paying_again(cast, stub):
    def answer(body):
        spent = len(server.calls) > quota
        return (429, {"error": {"code": "insufficient_quota"}}) if spent else completion(body["model"])

    quota = 20
    bench = Bench(cast, values=[{"model": "large"}, {"model": "small"}], as_model_settings=True)
    server = bench.model_runner(stub(answer), concurrency=1)
    bench.cases([{"input": number, "expected": "small"} for number in range(25)])
    run = bench.compare()
    assert (run.status, run.done, len(server.calls), "insufficient_quota" in run.error) == ("failed", 10, 21, True)
    quota = 1000
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        run = bench.finish(comparisons.resume(cast.admin.actor, run))
    assert (run.status, run.done, len(server.calls)) == ("completed", 25, 51)
    assert run.passed is False and "correction" in run.reason


def test_a_cheaper_model_that_is_no_worse_passes_on_token_prices(cast, stub):
    bench = Bench(cast, values=[{"model": "large"}, {"model": "small"}], as_model_settings=True)
    prices = {"large": {"input": 10, "output": 100}, "small": {"input": 1, "output": 10}}
    bench.model_runner(stub(lambda body: completion("yes")), prices=prices)
    bench.cases([{"input": number, "expected": "yes", "mustPass": number == 0} for number in range(100)])
    run = bench.compare(rule="cheaper")
    shown = evaluation_of(run)
    assert (run.passed, shown.better, shown.decisions.checked) == (True, False, 1)
    assert (shown.cost.current_usd, shown.cost.candidate_usd) == pytest.approx((2, 0.2))
    assert run.summary["sampling"]["models"] == [{"providerId": "local", "model": "small", "runs": 100}]


def test_stopping_early_saves_calls_and_still_replays_every_correction(bench, stub):
    server = bench.runner(stub(by_skill))
    bench.cases([{"input": n, "expected": f"right {n}", "mustPass": n % 50 == 0} for n in range(500)])
    run = bench.compare(stop_early=True)
    shown = evaluation_of(run)
    assert (run.passed, shown.stopped_early, shown.decisions.checked) == (True, True, 10)
    assert len(server.calls) == 2 * shown.cases < 100
    again = bench.finish(comparisons.rescore(bench.api.actor, run))
    assert again.summary["verdict"] == run.summary["verdict"]


def test_the_two_parts_of_a_sample_share_no_case(bench, stub):
    bench.runner(stub(by_skill))
    bench.cases(20)
    runs = [bench.compare(sample=Sample(part, "seed", 0.25)) for part in ("search", "hold-out")]
    search, held_out = ({row.position for row in run.results.all()} for run in runs)
    assert (len(search), len(held_out), search & held_out) == (15, 5, set())


def test_a_search_can_replay_overrides_on_chosen_cases_and_never_passes(bench, stub):
    server = bench.runner(stub(by_skill))
    bench.cases(40)
    ids = [str(key) for key in Case.objects.order_by("position").values_list("key", flat=True)]
    plan = Plan(overrides=Overrides(settings={"tuning": {"skill": 15}}), candidate_only=True)
    runs = [bench.compare("1.0.0", plan=plan, case_ids=ids[:count]) for count in (10, 30)]
    assert [(run.calls, evaluation_of(run).candidate, run.passed) for run in runs] == [(10, 1, False), (20, 0.5, False)]
    assert len(server.calls) == 30 and runs[0].summary["candidate"]["overrides"] == {"settings": ["tuning"]}
    with pytest.raises(BadInput, match="pins no such block"):
        bench.start(plan=Plan(overrides=Overrides(prompts={"tuning": PromptOverride("Hi")})))


def test_an_agent_or_a_model_can_be_asked_directly(bench, stub):
    server = bench.runner(stub(lambda body: {"output": [body["input"], body["memories"], skill(body)]}))
    questions = [Question(1, [{"text": "Oslo"}]), Question(2)]
    answers = ask_agent(bench.version("1.0.0"), questions, overrides=Overrides(settings={"tuning": {"skill": 9}}))
    assert [answer.output for answer in answers] == [[1, [{"text": "Oslo"}], 9], [2, [], 9]]
    bench.provider(stub(lambda body: completion("Hi")))
    assert ask_model(Provider.objects.get(), Chat("small", "", "Hello")).output == "Hi"
    server.answer = lambda body: (401, {})
    with pytest.raises(ProviderUnavailable, match="401"):
        ask_agent(bench.version("1.0.0"), questions)
