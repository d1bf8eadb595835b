"""Judging answers from the keyboard."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone

from accounts.views.forms import posted
from accounts.views.pages import page
from core.actors import Actor, Role
from core.errors import BadInput, Conflict
from core.models import TenantQuerySet
from core.shapes import parse
from evaluations.api.evaluation import evaluation_of
from evaluations.models import EvalRun, JudgeClass, Run
from evaluations.scoring.values import value_at
from evaluations.services import comparisons, judging
from evaluations.services.judge_classes import applies_to, live_classes, may_assert
from evaluations.services.judgments import record_judgment, unregister_judgment
from evaluations.services.retention import KEEP_REPLAYS
from evaluations.services.runs import find_run
from evaluations.specs import LONGEST_ITEM_KEY, JudgmentSpec
from proposals.models import Proposal
from proposals.services import blocks
from registry.models import Agent

LISTED_RUNS = 100


class JudgmentForm(forms.Form):
    run_id = forms.CharField(widget=forms.HiddenInput)
    key = forms.CharField(widget=forms.HiddenInput, strip=False)
    pointer = forms.CharField(widget=forms.HiddenInput, strip=False, required=False)
    rank = forms.IntegerField(widget=forms.HiddenInput, required=False)
    judge_class = forms.CharField(label="Judge as", required=False, widget=forms.Select)
    reason = forms.CharField(
        label="Reason (R)",
        required=False,
        max_length=4000,
        widget=forms.TextInput({"data-key": "r", "autocomplete": "off"}),
    )
    correction = forms.CharField(
        label="The right answer (C)",
        required=False,
        widget=forms.TextInput({"data-key": "c", "autocomplete": "off"}),
        help_text="Both are optional. A right answer becomes a check on this case. Enter in either field answers No.",
    )

    def spec(self) -> JudgmentSpec:
        if not self.is_valid():
            raise BadInput(" ".join(f"{name}: {errors[0]}" for name, errors in self.errors.items()))
        given = self.cleaned_data
        item = {"key": given["key"][:LONGEST_ITEM_KEY], "pointer": given["pointer"], "rank": given["rank"]}
        said = {"reason": given["reason"], "correction": given["correction"], "judgeClassId": given["judge_class"]}
        fields = {"runId": given["run_id"], "item": item, "verdict": self.data.get("verdict")}
        return parse(fields | {name: value for name, value in said.items() if value}, JudgmentSpec)


@page(Role.MEMBER)
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    runs = _comparisons().visible_to(actor).filter(created_at__gt=timezone.now() - KEEP_REPLAYS)
    newest = runs.exclude(Exists(EvalRun.objects.filter(rescore_of=OuterRef("pk")))).order_by("-created_at")
    waiting = [run for run in newest[:LISTED_RUNS] if run.plan.judge_class_id or evaluation_of(run).awaiting_judgment]
    recorded = Run.objects.visible_to(actor).filter(agent=OuterRef("pk"), first_judged_at=None)
    agents = Agent.objects.visible_to(actor).filter(Exists(recorded)).order_by("name")[:LISTED_RUNS]
    return render(request, "evaluations/judging.html", {"runs": waiting, "agents": agents})


@page(Role.MEMBER, methods=["GET", "POST"])
def judge_comparison(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    run = _comparisons().find(actor, pk=run_id)
    if request.method == "POST":
        return _record(request, actor)
    if run.created_at < timezone.now() - KEEP_REPLAYS:
        raise Conflict("This comparison's replays are no longer kept. Evaluate again to judge new ones.")
    context: dict[str, Any] = {"run": run}
    queue = judging.new_answers(run)
    if run.plan.judge_class_id and not queue.left:
        queue = judging.model_judged_answers(run)
        context |= {"is_spot_check": True, "agreement": judging.agreement_so_far(run)}
    return _next_item(request, actor, queue, context, run.comparison.class_weights == "restricted-only")


@page(Role.MEMBER, methods=["GET", "POST"])
def judge_recorded(request: HttpRequest, actor: Actor, name: str) -> HttpResponse:
    agent = Agent.objects.find(actor, name=name)
    if request.method == "POST":
        return _record(request, actor)
    return _next_item(request, actor, judging.recorded_answers(actor, agent), {"agent": agent})


@page(Role.MEMBER, methods=["POST"])
def rescore(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    run = _comparisons().find(actor, pk=run_id)
    if proposal := Proposal.objects.visible_to(actor).filter(eval_run=run, block_change__isnull=False).first():
        blocks.rescore(actor, proposal)
        destination = redirect("proposal", proposal.pk)
    else:
        destination = redirect("eval-run", comparisons.rescore(actor, run).pk)
    messages.success(request, "Scoring again with the new judgments. Nothing is replayed.")
    return destination


def _comparisons() -> TenantQuerySet[EvalRun]:
    runs = EvalRun.objects.related("agent", "candidate", "suite_version__suite")
    return runs.filter(kind=EvalRun.JUDGED, summary__isnull=False)


def _record(request: HttpRequest, actor: Actor) -> HttpResponse:
    state: dict[str, object] = {"skip": _skipped(request), "as": request.POST.get("judge_class", ""), "last": ""}
    if "undo" in request.POST:
        unregister_judgment(actor, request.POST["undo"])
    else:
        state["last"] = record_judgment(actor, JudgmentForm(posted(request)).spec()).pk
    return redirect(f"{request.path}?{urlencode(state)}")


def _skipped(request: HttpRequest) -> int:
    given = request.GET.get("skip", "")
    return int(given) if given.isdecimal() and len(given) < 9 else 0


def _next_item(
    request: HttpRequest, actor: Actor, queue: judging.Queue, context: dict[str, Any], restricted_only: bool = False
) -> HttpResponse:
    skipped = _skipped(request)
    context |= {"judged": queue.total - len(queue.left), "total": queue.total, "left": len(queue.left)}
    if skipped < len(queue.left):
        waiting = queue.left[skipped]
        run = find_run(actor, waiting.run_id)
        form = JudgmentForm(initial={**waiting._asdict(), "judge_class": request.GET.get("as")})
        choices = [
            (str(row.pk), row.name) for row in _usable_classes(actor, run) if row.assertable_by or not restricted_only
        ]
        if choices:
            form.fields["judge_class"].widget.choices = choices if restricted_only else [("", "No class"), *choices]
        else:
            del form.fields["judge_class"]
        context |= {"form": form, "input": run.input, "output": run.output, "item": waiting, "next_skip": skipped + 1}
        context |= {"value": value_at(run.output, waiting.pointer), "cannot_count": restricted_only and not choices}
        if context.get("is_spot_check"):
            context["rubrics"] = judging.rubrics_for(context["run"], run)
    return render(request, "evaluations/judge.html", context)


def _usable_classes(actor: Actor, run: Run) -> list[JudgeClass]:
    classes = live_classes().visible_to(actor).order_by("name")
    return [row for row in classes if applies_to(row, run) and may_assert(actor, row)]


urlpatterns = [
    path("judging/", index, name="judging"),
    path("judging/runs/<str:name>", judge_recorded, name="judge-recorded"),
    path("judging/<uuid:run_id>", judge_comparison, name="evaluations-judge"),
    path("judging/<uuid:run_id>/rescore", rescore, name="evaluations-judge-rescore"),
]
