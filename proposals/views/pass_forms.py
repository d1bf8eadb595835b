"""The forms that start a pass and schedule passes."""

from typing import Any

from django import forms

from accounts.views.forms import IdentifierField, RowField, offer
from accounts.views.scope_form import ScopeForm
from core.actors import Actor
from core.errors import BadInput
from core.shapes import parse, plain
from evaluations.models import Suite
from proposals.passes.specs import DEFAULT_BUDGET_USD, DEFAULT_CANDIDATES, PassSpec, ScheduleSpec
from registry.models import Agent, Provider

AIMS = [
    ("settings", "Better settings"),
    ("cost", "Cheaper settings that score no worse"),
    ("prompt", "A better prompt"),
]
JUDGMENTS = [("restricted-only", "Restricted judge classes only"), ("as-recorded", "Every judgment")]
AIM_FIELDS = ["aim", "provider", "model", "max_cost_usd", "max_candidates", "class_weights"]


class PassForm(ScopeForm):
    agent = RowField(to_field_name="name")
    aim = forms.ChoiceField(label="Look for", choices=AIMS)
    provider = RowField(label="Drafting provider", to_field_name="name", required=False)
    model = forms.CharField(label="Drafting model", required=False, max_length=200)
    max_cost_usd = forms.FloatField(
        label="Budget in dollars", initial=DEFAULT_BUDGET_USD, min_value=0.01, max_value=100
    )
    max_candidates = forms.IntegerField(
        label="Most candidates",
        initial=DEFAULT_CANDIDATES,
        min_value=1,
        max_value=200,
        help_text="A prompt pass drafts at most five.",
    )
    class_weights = forms.ChoiceField(
        label="Learn from", choices=JUDGMENTS, help_text="Expected values and assertions always count."
    )

    def __init__(self, actor: Actor, *args: Any, **options: Any) -> None:
        super().__init__(actor, *args, **options)
        offer(self, agent=Agent.objects.visible_to(actor).order_by("name"), provider=Provider.objects.order_by("name"))

    def body(self) -> dict[str, Any]:
        given = self.cleaned_data
        body = {
            "scope": plain(given["scope"]),
            "rule": "cheaper" if given["aim"] == "cost" else "better",
            "classWeights": given["class_weights"],
            "budget": {"maxCostUsd": given["max_cost_usd"], "maxCandidates": given["max_candidates"]},
        }
        if given["aim"] == "prompt":
            if not (given["provider"] and given["model"]):
                raise BadInput("Choose the provider and name the model that will draft the prompt.")
            model = {"providerId": given["provider"].name, "model": given["model"]}
            body.update(tiers=["prompt"], model=model, candidates=min(5, given["max_candidates"]))
        return body


class StartForm(PassForm):
    suite = RowField(label="Test set", to_field_name="name")
    field_order = ["agent", "suite", *AIM_FIELDS]

    def __init__(self, actor: Actor, *args: Any, **options: Any) -> None:
        super().__init__(actor, *args, **options)
        offer(self, suite=Suite.objects.visible_to(actor).order_by("name"))

    def spec(self) -> PassSpec:
        named = {"agentId": self.cleaned_data["agent"].name, "suiteId": self.cleaned_data["suite"].name}
        return parse(self.body() | named, PassSpec)


class ScheduleForm(PassForm):
    suite = IdentifierField(label="Test set", help_text="Built from the agent's judgments before each pass.")
    min_new_judgments = forms.IntegerField(label="New judgments that start a pass", initial=50, min_value=1)
    min_hours_between = forms.FloatField(label="Least hours between passes", initial=24, min_value=0)
    field_order = ["agent", "suite", "min_new_judgments", "min_hours_between", *AIM_FIELDS]

    def spec(self) -> ScheduleSpec:
        given = self.cleaned_data
        when = {"minNewJudgments": given["min_new_judgments"], "minHoursBetween": given["min_hours_between"]}
        return parse(self.body() | when | {"suiteId": given["suite"]}, ScheduleSpec)
