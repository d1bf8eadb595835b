import json

import pytest

from evaluations.models import EvalRun, Judgment
from evaluations.services.judging import new_answers
from proposals.models import Proposal
from tests.evaluations.bench import by_skill, completion


@pytest.fixture
def unjudged(bench, stub):
    """A comparison in which both versions gave twelve answers that nothing judges."""
    bench.runner(stub(by_skill))
    bench.cases([{"input": number} for number in range(5, 17)])
    return bench.compare()


def answer(browser, shown, verdict, **fields):
    hidden = {name: value for name, value in shown.context["form"].initial.items() if value is not None}
    return browser.post(shown.wsgi_request.get_full_path(), {**hidden, "verdict": verdict, **fields}, follow=True)


def test_both_versions_answers_are_judged_blind_and_a_rescore_counts_them(bench, unjudged, cast):
    browser, url = cast.member.browser(), f"/judging/{unjudged.pk}"
    assert url in browser.get("/judging/").text
    shown, verdicts = browser.get(url), []
    while "form" in shown.context:
        assert "1.0.1" not in shown.text and "candidate" not in shown.text.lower()
        verdicts.append("yes" if shown.context["value"].startswith("right") else "no")
        shown = answer(browser, shown, verdicts[-1])
    assert sorted(verdicts) == ["no"] * 12 + ["yes"] * 12 and verdicts != ["yes", "no"] * 12
    assert browser.post(f"{url}/rescore").status_code == 302
    assert bench.finish(EvalRun.objects.get(rescore_of=unjudged)).passed is True


def test_rescoring_a_proposals_comparison_makes_the_new_run_its_evaluation(bench, unjudged, cast):
    change = {"blockId": "tuning", "content": {"values": {"skill": 9}}}
    draft = {"agentId": "solver", "fromVersion": "1.0.0", "scope": {"kind": "tenant"}, "tier": "settings-block"}
    proposal_id = cast.member.post("/v1/proposals", {**draft, "change": change, "hypothesis": "More"}, expect=201)["id"]
    cast.member.post(f"/v1/proposals/{proposal_id}/evaluate", {"suiteId": "sums"})
    run = bench.finish(Proposal.objects.get().eval_run)
    assert proposal_id in cast.member.browser().post(f"/judging/{run.pk}/rescore").url
    assert Proposal.objects.get().eval_run.rescore_of == run


def test_an_item_can_be_skipped_corrected_and_undone(unjudged, cast):
    browser, url, second = cast.member.browser(), f"/judging/{unjudged.pk}", new_answers(unjudged).left[1]
    shown = answer(browser, browser.get(url, {"skip": 1}), "no", correction="007", reason="Off")
    made = Judgment.objects.get()
    assert (str(made.run_id), made.correction, made.reason, shown.context["judged"]) == (second.run_id, "007", "Off", 1)
    shown = browser.post(shown.wsgi_request.get_full_path(), {"undo": made.pk}, follow=True)
    assert (shown.context["item"], shown.context["judged"]) == (second, 0)


@pytest.mark.parametrize("fields", [{"verdict": "maybe"}, {"run_id": ""}, {"pointer": "x"}, {"judge_class": "x"}])
def test_a_bad_form_records_nothing(unjudged, cast, fields):
    browser = cast.member.browser()
    shown = browser.get(f"/judging/{unjudged.pk}", {"skip": "-1"})
    assert answer(browser, shown, **{"verdict": "no", **fields}).status_code == 400
    assert not Judgment.objects.exists()


def test_recorded_runs_are_judged_item_by_item_and_their_text_stays_text(bench, cast):
    bench.api.post("/v1/runs", {"agentId": "solver", "input": "<b>Hi</b>", "output": ["<script>", "b"]}, expect=201)
    browser = cast.member.browser()
    assert "/judging/runs/solver" in browser.get("/judging/").text
    shown = browser.get("/judging/runs/solver")
    assert "&lt;b&gt;Hi" in shown.text and "&lt;script&gt;" in shown.text
    assert "Everything is judged" in answer(browser, answer(browser, shown, "no"), "yes").text
    assert sorted(Judgment.objects.values_list("pointer", "verdict")) == [("/0", "no"), ("/1", "yes")]


def test_people_can_check_the_model_judge_and_see_how_often_it_agrees(bench, stub, cast):
    bench.runner(stub(by_skill))
    bench.model_judge(stub(lambda body: completion(json.dumps({"pass": True}))))
    bench.cases([{"input": 9, "checks": [{"kind": "rubric", "rubric": "It is right."}]}])
    browser = cast.member.browser()
    shown = browser.get(f"/judging/{bench.compare().pk}")
    assert "It is right." in shown.text
    shown = answer(browser, answer(browser, shown, "yes"), "no")
    assert "agrees with people on 1 of 2. It passed 1 that people failed" in shown.text
