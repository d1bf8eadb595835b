"""One form for each kind of import."""

from typing import Any

from django import forms
from django.urls import reverse

from accounts.models import Project
from accounts.scopes import TenantScope
from accounts.views.widgets import LongSelect
from core.actors import Actor
from core.uploads import MAX_UPLOAD_MEGABYTES
from evaluations.importing.cases import CaseOptions
from evaluations.importing.reader import READERS
from evaluations.importing.source import Source
from evaluations.services.imports.cases import import_cases
from evaluations.services.imports.prompts import import_prompts
from evaluations.services.imports.runs import import_runs
from evaluations.services.suites import Heading
from memory.models import Namespace
from memory.services.imports import import_memories
from promotions.services.live import serving
from registry.models import Agent

ENCODINGS = [
    ("", "UTF-8 or UTF-16"),
    ("cp1252", "Western European (Windows)"),
    ("cp1250", "Central European (Windows)"),
    ("cp1251", "Cyrillic (Windows)"),
    ("cp932", "Japanese (Shift JIS)"),
    ("gb18030", "Chinese (GB 18030)"),
    ("cp949", "Korean"),
]


class ImportForm(forms.Form):
    title: str
    most_records = 50_000
    usual: tuple[str, ...] = ()
    """The fields shown beside the file; the others are folded away."""

    file = forms.FileField(
        widget=forms.FileInput({"accept": ",".join(READERS)}),
        help_text=f"CSV, TSV, xlsx, JSON, JSON Lines or YAML, up to {MAX_UPLOAD_MEGABYTES} MB.",
    )
    sheet = forms.CharField(required=False, help_text="Only needed when several sheets of a workbook fit.")
    encoding = forms.ChoiceField(choices=ENCODINGS, required=False)

    def __init__(self, actor: Actor, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.actor = actor
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField):
                field.queryset = field.queryset.model.objects.visible_to(actor).order_by("name")  # type: ignore[union-attr]
        self.order_fields([*self.usual, "file", *(name for name in self.fields if name not in ImportForm.base_fields)])

    def load(self, source: Source) -> str:
        raise NotImplementedError

    def result_url(self) -> str:
        return reverse("agents")


def project_field(of: str) -> "forms.ModelChoiceField[Project]":
    return forms.ModelChoiceField(Project.unscoped.none(), required=False, empty_label="Default", help_text=f"Of {of}.")


class CasesForm(ImportForm):
    title = "Test cases"
    usual = ("suite",)

    suite = forms.CharField(
        label="Test set", max_length=128, help_text="A new id. An admin can also add a version to one that exists."
    )
    input = forms.CharField(label="Input column", required=False, help_text="If it is not “input”.")
    expected = forms.CharField(label="Expected column", required=False, help_text="If it is not “expected”.")
    no_expected = forms.BooleanField(label="The file has no expected values", required=False)
    skip_unsupported = forms.BooleanField(label="Skip promptfoo assertions that are unsupported", required=False)
    project = project_field("a new test set")

    def load(self, source: Source) -> str:
        given = self.cleaned_data
        expected = "" if given["no_expected"] else given["expected"] or None
        options = CaseOptions([given["input"]] if given["input"] else (), expected, given["skip_unsupported"])
        heading = Heading(given["suite"], project_id=given["project"] and given["project"].pk)
        return import_cases(self.actor, source, heading, options)

    def result_url(self) -> str:
        return reverse("test-set", args=[self.cleaned_data["suite"]])


class RunsForm(ImportForm):
    title = "Runs"
    usual = ("agent",)

    agent = forms.ModelChoiceField(Agent.unscoped.none(), to_field_name="name", widget=LongSelect)

    def load(self, source: Source) -> str:
        return import_runs(self.actor, source, serving(self.cleaned_data["agent"], TenantScope()))

    def result_url(self) -> str:
        return reverse("test-sets")


class PromptsForm(ImportForm):
    title = "Prompts"

    project = project_field("new blocks")

    def load(self, source: Source) -> str:
        project = self.cleaned_data["project"]
        return import_prompts(self.actor, source, project and project.pk)


class MemoriesForm(ImportForm):
    title = "Memories"
    usual = ("namespace",)
    most_records = 1000

    namespace = forms.ModelChoiceField(Namespace.unscoped.none())
    user_id = forms.CharField(required=False, help_text="Whose memories to take, when the file has several users.")

    def load(self, source: Source) -> str:
        given = self.cleaned_data
        return import_memories(self.actor, source, given["namespace"], user_id=given["user_id"] or None)

    def result_url(self) -> str:
        return reverse("memory")
