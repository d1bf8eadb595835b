"""Forms that build the same specs as the API, and are checked by them."""

from typing import Any, get_args
from uuid import uuid4

from django import forms

from accounts.views.widgets import LongCheckboxes
from core.actors import Actor
from core.shapes import parse
from memory.models import Namespace
from memory.provenance import content_digest
from memory.specs import DESCRIPTIVE, CandidateSpec, MemoryClass, NamespaceSpec, ScenarioSpec
from registry.models import Agent, Provider


def _choices(names: Any) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


def _lines(label: str, help_text: str) -> forms.CharField:
    return forms.CharField(label=label, help_text=help_text, required=False, widget=forms.Textarea({"rows": 2}))


class NamespaceForm(forms.Form):
    name = forms.CharField(max_length=200)
    protected = forms.BooleanField(
        required=False, help_text="Needs a scenario, and a signed source for a policy, constraint or skill."
    )
    autoAdvance = forms.BooleanField(label="Screen and evaluate candidates as they arrive", required=False)
    autoApprove = forms.MultipleChoiceField(
        label="Go live without a person",
        help_text="Only when screening is clean, the evaluation passes and the source is not untrusted.",
        choices=_choices(DESCRIPTIVE),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    agentIds = forms.MultipleChoiceField(label="Agents to replay", widget=LongCheckboxes, required=False)
    providerId = forms.ChoiceField(label="Provider of a screening model", required=False)
    model = forms.CharField(label="Screening model", required=False)

    def __init__(self, actor: Actor, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        agents = Agent.objects.visible_to(actor).order_by("name").values_list("name", flat=True)
        providers = Provider.objects.order_by("name").values_list("name", flat=True)
        offered: dict[str, Any] = self.fields
        offered["agentIds"].choices = _choices(agents)
        offered["providerId"].choices = [("", "None"), *_choices(providers)]
        for unusable in [*([] if agents else ["agentIds"]), *([] if providers else ["providerId", "model"])]:
            del self.fields[unusable]

    def spec(self) -> NamespaceSpec:
        fields = dict(self.cleaned_data)
        screener = {name: fields.pop(name, "") for name in ("providerId", "model")}
        return parse({**fields, "screener": screener if screener["providerId"] else None}, NamespaceSpec)


class ScenarioForm(forms.Form):
    name = forms.CharField(max_length=200)
    query = forms.CharField(help_text="What an agent would search for.")
    recalls = _lines("Must recall", "Stable keys, one to a line.")
    contains = _lines("Results must contain", "Phrases, one to a line.")
    notContains = _lines("Results must not contain", "Phrases, one to a line.")

    def spec(self) -> ScenarioSpec:
        fields = dict(self.cleaned_data)
        lists = {name: fields.pop(name).splitlines() for name in ("recalls", "contains", "notContains")}
        expect = {name: [line.strip() for line in lines if line.strip()] for name, lines in lists.items()}
        return parse({**fields, "expect": expect}, ScenarioSpec)


class CandidateForm(forms.Form):
    text = forms.CharField(label="Memory", widget=forms.Textarea({"rows": 3}))
    memory_class = forms.ChoiceField(label="Class", choices=_choices(get_args(MemoryClass)), initial="fact")
    stable_key = forms.CharField(required=False, help_text="It replaces the active memory that has this key.")
    source = _lines("Source", "Where you have it from, for the reviewer.")

    def spec(self, namespace: Namespace) -> CandidateSpec:
        given = self.cleaned_data
        content = given["source"] or given["text"]
        source = {"id": str(uuid4()), "sourceType": "operator", "content": content}
        fields = {
            "namespaceId": namespace.pk,
            "memoryClass": given["memory_class"],
            "trustClass": "observed",
            "canonicalText": given["text"],
            "stableKey": given["stable_key"] or None,
            "source": {**source, "contentDigest": content_digest(content)},
        }
        return parse(fields, CandidateSpec)
