"""Choosing whom something is for."""

from typing import Any

from django import forms

from accounts.models import Org, Project
from accounts.scopes import OrgScope, ProjectScope, Scope, SegmentScope, TenantScope, read_path, within
from core.actors import Actor
from core.errors import BadInput


class ScopeForm(forms.Form):
    """Gives `cleaned_data["scope"]`."""

    place = forms.ChoiceField(label="For whom")
    segments = forms.CharField(
        label="Segment within that project (optional)",
        required=False,
        widget=forms.Textarea({"rows": 2, "placeholder": "company:acme"}),
        help_text="One key:value to a line, widest first.",
    )

    def __init__(self, actor: Actor, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        orgs, projects = (model.objects.visible_to(actor).order_by("name") for model in (Org, Project))
        places: list[tuple[str, Scope]] = [
            ("Everyone", TenantScope()),
            *((f"Org {org}", OrgScope(org.pk)) for org in orgs),
            *((f"Project {project}", ProjectScope(project.pk)) for project in projects),
        ]
        self._scopes = {self.initial_for(scope)["place"]: scope for _, scope in places}
        choices = [(self.initial_for(scope)["place"], label) for label, scope in places]
        self.fields["place"].choices = choices  # type: ignore[attr-defined]

    @staticmethod
    def initial_for(scope: Scope) -> dict[str, str]:
        if isinstance(scope, TenantScope):
            return {"place": "tenant"}
        if isinstance(scope, OrgScope):
            return {"place": str(scope.org_id)}
        path = scope.path if isinstance(scope, SegmentScope) else []
        return {"place": str(scope.project_id), "segments": "\n".join(f"{step.key}:{step.value}" for step in path)}

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        place = self._scopes.get(cleaned.get("place", ""))
        lines = [line for line in cleaned.get("segments", "").split("\n") if line.strip()]
        steps = [":".join(part.strip() for part in line.split(":", 1)) for line in lines]
        if not steps:
            cleaned["scope"] = place
        elif not isinstance(place, ProjectScope):
            self.add_error("segments", "A segment lies within a project. Choose one above.")
        else:
            try:
                cleaned["scope"] = within(place.project_id, read_path(steps))
            except BadInput:
                self.add_error("segments", "Write up to 8 lines such as company:acme, each key in lower case.")
        return cleaned
