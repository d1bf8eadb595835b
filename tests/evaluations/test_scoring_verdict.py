import msgspec
import pytest
from kindgi.client._models import ComparisonCaseResult, ComparisonMetric

from evaluations.scoring.checks import Contains, RelevantIds, Rubric, ToolCall, ToolCalled
from evaluations.scoring.comparison import compare
from evaluations.scoring.inputs import Answer, Case, Correction, JudgedItem, Options, Trial, Weights
from evaluations.scoring.stopping import next_look, should_stop

OUTAGE, CRASH = Answer(failure="outage", error="timed out"), Answer(failure="agent", error="HTTP 500")


def answers(given, cost):
    repetitions = given if isinstance(given, tuple) else (given,)
    return [each if isinstance(each, Answer) else Answer(output=each, cost_usd=cost) for each in repetitions]


def trials(count, current, candidate, **case):
    """Cases whose right answer is "right", unless told otherwise. A tuple holds repetitions."""
    case = case if {"recorded", "checks", "expected"} & set(case) else {"expected": "right", **case}
    return [Trial(Case(id=str(n), **case), answers(current, 2.0), answers(candidate, 1.0)) for n in range(count)]


def judged(output, yes, total=1, **item):
    return Answer(output=output, judged=[JudgedItem(item.pop("key", "answer"), yes, total, **item)])


def verdict(cases, **options):
    return compare(cases, Options(**options)).verdict


FIXED, BROKEN, SAME = trials(1, "wrong", "right"), trials(1, "right", "wrong"), trials(1, "right", "right")


@pytest.mark.parametrize("stop_early", [False, True])
@pytest.mark.parametrize(
    ("cases", "passed"),
    [(FIXED * 5, True), (FIXED * 4, False), (SAME * 100 + FIXED * 10, True), (FIXED * 7 + BROKEN * 4, False)],
)
def test_a_gain_passes_when_a_sign_test_would(cases, passed, stop_early):
    result = verdict(cases, stop_early=stop_early)
    assert result.passed == result.better == (result.paired.lower > 0) == passed


def test_the_confidence_can_be_raised_and_not_lowered():
    assert not verdict(FIXED * 5, confidence=0.99).passed
    with pytest.raises(ValueError, match="confidence"):
        Options(confidence=0.9)


def test_a_near_miss_says_why_and_how_many_cases_would_settle_it():
    assert verdict(FIXED * 4).reason == (
        "The gain of 100.0 points could be chance (4 fixed and 0 broken of 4 cases); about 5 cases would settle it."
    )


def test_repetitions_are_not_more_cases():
    assert not verdict(trials(4, ("wrong",) * 10, ("right",) * 10), repetitions=10).passed


def test_beating_the_recording_is_not_enough_when_the_current_version_does_too():
    result = verdict(trials(30, "right", "right", expected="right", recorded=Answer(output="wrong")))
    assert (result.delta, result.paired.delta, result.passed) == (1, 0, False)


def test_beating_the_current_version_is_not_enough_when_the_recording_was_as_good():
    result = verdict(trials(30, "wrong", "right", expected="right", recorded=Answer(output="right")))
    assert result.paired.lower > 0
    assert not result.passed


def test_the_gain_must_exceed_the_spread():
    result = verdict(trials(50, ("wrong",) * 3, ("right", "right", "wrong")), repetitions=3)
    assert (result.spread, result.paired.lower > 0, result.passed) == (1, True, False)
    assert "spread" in result.reason


def test_light_gains_do_not_outvote_a_heavy_loss():
    heavy = trials(1, "new", "old", recorded=judged("old", 0, 50), judged_answers=[judged("new", 50, 50)])
    result = verdict(FIXED * 20 + heavy)
    assert (result.delta > 0, result.paired.lower > 0, result.passed) == (True, True, False)


def test_unjudged_answers_count_against_the_change_until_they_are_judged():
    before = compare(trials(8, "old", "new", recorded=judged("old", 0)), Options())
    assert (before.verdict.passed, before.verdict.awaiting_judgment, before.verdict.candidate) == (False, 8, None)
    assert before.verdict.judging_could_change
    assert "8 items await a judgment, which could change" in before.verdict.reason
    assert [item.key for item in before.per_case[0].awaiting] == ["answer"]

    after = compare(trials(8, "old", "new", recorded=judged("old", 0), judged_answers=[judged("new", 1)]), Options())
    assert after.verdict.passed
    assert after.metrics.weighted_yes_share.fresh_weight == 8
    assert after.per_case[0].changes.new[0].judged.yes_weight == 1


def test_it_says_when_judging_cannot_change_the_verdict():
    result = verdict(BROKEN * 10 + trials(2, "old", "new", recorded=judged("old", 0)))
    assert (result.awaiting_judgment, result.judging_could_change) == (2, False)


def test_an_unjudged_answer_that_both_gave_counts_for_neither():
    result = verdict(FIXED * 5 + trials(20, "drifted", "drifted", recorded=Answer(output="old")))
    assert (result.passed, result.paired.unknown, result.awaiting_judgment) == (True, 0, 0)


def test_giving_a_shared_unjudged_answer_less_often_is_no_gain():
    cases = trials(40, ("new", "new"), ("new", "old"), recorded=judged("old", 1))
    assert verdict(cases, repetitions=2).paired.delta == 0


@pytest.mark.parametrize(
    ("current", "candidate", "delta"),
    [(CRASH, "right", 1), (OUTAGE, "right", 0), ("right", CRASH, -1), ("wrong", OUTAGE, 0), (OUTAGE, OUTAGE, -1)],
)
def test_an_outage_counts_against_the_change_and_a_crash_against_its_version(current, candidate, delta):
    result = verdict(trials(10, current, candidate))
    assert (result.paired.delta, result.passed) == (delta, delta > 0)


def test_failed_cases_stay_in_the_mean():
    result = compare(SAME * 6 + trials(4, "right", CRASH), Options())
    assert (result.verdict.candidate, result.errors, result.status) == (0.6, 4, "partial")
    assert result.per_case[-1].error == "HTTP 500"


def graded(grade):
    return Answer(output=str(grade), rubrics={"polite": grade})


def test_six_passes_and_four_judge_errors_are_six_of_ten():
    cases = [trials(1, graded(False), graded(grade), checks=[Rubric("polite")])[0] for grade in [True] * 6 + [None] * 4]
    result = compare(cases, Options())
    assert (result.verdict.candidate, result.metrics.judged_coverage.candidate) == (0.6, 0.6)
    assert (result.judge_errors, result.verdict.paired.unknown) == (4, 4)


def test_a_rubric_weighs_what_its_class_does_and_cannot_rescue_a_failed_assertion():
    alone = trials(5, graded(False), graded(True), checks=[Rubric("polite")])
    assert compare(alone, Options(rubric_weight=0.5)).metrics.weighted_yes_share.weight == 2.5
    assert verdict(alone, rubric_weight=0).candidate is None
    assert verdict(trials(5, "", graded(True), checks=[Rubric("polite"), Contains("thanks")])).candidate == 0


def test_equal_outputs_with_different_tool_calls_are_judged_apart():
    called = Answer(output="done", tool_calls=[ToolCall("refund")])
    assert verdict(trials(5, "done", called, checks=[ToolCalled("refund")])).passed


def ranked(*ids):
    return {"matches": [{"id": id_, "score": rank} for rank, id_ in enumerate(ids)]}


RANKING = Answer(
    output=ranked("a", "b", "c"),
    judged=[JudgedItem("first", 0, 1, "/matches/0"), JudgedItem("b", 3, 3, restricted=Weights(2, 2))],
)


def test_judgments_follow_an_item_to_its_new_rank():
    result = compare(trials(1, RANKING.output, ranked("b", "a", "d", "e"), recorded=RANKING), Options(k=1))
    metrics, changes = result.metrics, result.per_case[0].changes
    assert (metrics.weighted_precision_at_k.baseline, metrics.weighted_precision_at_k.candidate) == (0, 1)
    assert (metrics.weighted_yes_share.candidate, metrics.judged_coverage.candidate) == (0.75, 0.5)
    assert [(item.key, item.rank_before, item.rank) for item in changes.kept] == [("b", 1, 0), ("a", 0, 1)]
    assert [item.key for item in changes.dropped + changes.new] == ["c", "d", "e"]


def test_the_result_reads_as_the_public_client_expects():
    result = compare(trials(1, OUTAGE, ranked("b", "d"), recorded=RANKING) + trials(1, "wrong", CRASH), Options())
    body = msgspec.to_builtins(result)
    assert [len(ComparisonCaseResult.model_validate(case).candidate) for case in body["perCase"]] == [1, 0]
    assert [ComparisonMetric.model_validate(metric).k for metric in body["metrics"].values()] == [None, None, 10]


def test_repeating_a_good_item_or_returning_nothing_earns_nothing():
    assert verdict(trials(1, RANKING.output, ranked("b", "b", "b", "a"), recorded=RANKING)).candidate == 0.75
    assert verdict(trials(1, RANKING.output, ranked(), recorded=RANKING)).paired.delta < 0


def test_relevant_ids_judge_each_ranked_item():
    cases = trials(20, [1, 2, 3, 4], ranked("4", "3", "2", "1"), checks=[RelevantIds([3, "4"])])
    assert verdict(cases, objective="weightedPrecisionAtK", k=2).passed
    assert verdict(cases).delta == 0


def test_a_judgment_of_one_field_survives_changes_to_the_others():
    recorded = judged({"label": "a", "confidence": 0.5}, 1, pointer="/label")
    result = compare(trials(1, recorded.output, {"label": "a", "confidence": 0.7}, recorded=recorded), Options())
    assert (result.verdict.candidate, result.metrics.judged_coverage.candidate) == (1, 1)


def test_restricted_only_drops_open_judgments_and_corrections_but_keeps_expected_values():
    corrected = trials(5, "old", "new", recorded=judged("old", 0), corrections=[Correction("new")])
    assert verdict(corrected).passed
    assert not verdict(corrected, class_weights="restricted-only").passed
    assert verdict(FIXED * 5, class_weights="restricted-only").passed
    result = compare(trials(1, [], RANKING.output, recorded=RANKING), Options(class_weights="restricted-only"))
    assert (result.verdict.candidate, result.metrics.weighted_yes_share.weight) == (1, 2)


def test_cheaper_needs_enough_cases_to_rule_out_a_loss():
    assert not verdict(SAME * 58, rule="cheaper").passed
    result = verdict(SAME * 59, rule="cheaper")
    assert (result.passed, result.better) == (True, False)
    assert (result.cost.current_usd, result.cost.candidate_usd) == (118, 59)


def priced(*costs):
    return tuple(Answer(output="right", cost_usd=cost) for cost in costs)


@pytest.mark.parametrize(
    ("spoiler", "cause"),
    [
        (trials(1, ("right",) * 2, priced(None, 1)), "cost is unknown"),
        (trials(1, ("right",) * 2, priced(0, 300)), "cost varies"),
        (trials(1, ("wrong",) * 2, ("wrong", CRASH)), "no answer on 1 case"),
        (trials(1, ("right",) * 2, ("wrong",) * 2), "below the current"),
    ],
)
def test_cheaper_is_refused_with_its_cause(spoiler, cause):
    result = verdict(trials(200, ("right",) * 2, ("right",) * 2) + spoiler, rule="cheaper", repetitions=2)
    assert not result.passed
    assert cause in result.reason


def test_a_model_settings_change_needs_a_correction_and_may_break_none():
    def corrected(current, candidate):
        return trials(1, current, candidate, recorded=judged("old", 0), corrections=[Correction("new")])

    assert "add a `correction`" in verdict(FIXED * 20, needs_decisions=True).reason
    cases = FIXED * 20 + corrected("new", "new") + corrected("old", "old") + corrected("old", "new")
    assert verdict(cases, needs_decisions=True).passed
    result = verdict(cases + corrected("new", OUTAGE), needs_decisions=True)
    assert not result.passed
    assert msgspec.to_builtins(result.decisions) == {"checked": 4, "kept": 1, "broken": 1, "stillFailing": 1}


def test_a_must_pass_case_binds_any_change_even_after_an_early_stop():
    beyond = trials(1, "right", "wrong", must_pass=True)
    result = compare(FIXED * 16, Options(stop_early=True), stopped_early=True, beyond=beyond)
    assert (result.cases, result.verdict.paired.delta, result.verdict.passed) == (17, 1, False)
    assert result.per_case[-1].decision == "broken"


def test_a_gain_overall_does_not_hide_a_loss_for_one_customer():
    acme = trials(6, "right", "wrong", segments=("company:acme", "role:buyer"))
    result = compare(trials(40, "wrong", "right", segments=("company:zeta",)) + acme, Options())
    assert result.verdict.passed
    assert [(segment.cases, segment.worse) for segment in result.by_segment] == [(6, True), (6, True), (40, False)]
    assert "worse for company:acme" in result.verdict.reason


def stop(cases, **options):
    done = next_look(0)
    while done < len(cases) and not should_stop(cases[:done], Options(stop_early=True, **options)):
        done = next_look(done)
    return min(done, len(cases))


@pytest.mark.parametrize(("pattern", "passed"), [(FIXED + SAME, True), (BROKEN + SAME, False)])
def test_it_stops_on_a_clear_win_or_loss(pattern, passed):
    done = stop(pattern * 100)
    result = compare((pattern * 100)[:done], Options(stop_early=True), stopped_early=True).verdict
    assert done <= 24
    assert (result.passed, result.paired.lower > 0, result.paired.upper < 0) == (passed, passed, not passed)


@pytest.mark.parametrize(
    "pattern", [FIXED + BROKEN, trials(2, "right", OUTAGE), trials(2, "old", "new", recorded=judged("old", 1))]
)
def test_it_does_not_stop_on_a_tie_or_on_what_is_only_unknown(pattern):
    assert stop(pattern * 50) == 100


def test_it_stops_once_a_cheaper_version_is_shown_no_worse():
    assert 59 < stop(SAME * 1000, rule="cheaper") < 150


def test_no_cases_is_a_failed_comparison():
    result = compare([], Options())
    assert (result.verdict.passed, result.status) == (False, "failed")
