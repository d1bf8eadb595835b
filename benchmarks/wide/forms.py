"""What is posted to the console's pages. A name in braces is one of the seeded ids."""

from typing import Any

from django.core.files.base import ContentFile

# Posted to every page. One that needs more shows its form again or refuses, and the report names the refusals.
COMMON = {**dict.fromkeys(["note", "reason", "text"], "A benchmark."), "query": "Where is the office?"}

_PROVIDER = {"id": "new", "kind": "openai", "concurrency": "8"}
_JUDGMENT = {"run_id": "{recorded_run}", "key": "answer", "verdict": "no"}
_EDIT = {"from_version": "1.0.0", "content": "{edited_settings}", "hypothesis": "A benchmark.", "place": "tenant"}
_PASS = {"agent": "{agent_id}", "suite": "{suite_id}", "aim": "settings", "place": "tenant"}
_PASS |= {"max_cost_usd": "1", "max_candidates": "5", "class_weights": "as-recorded"}
_NAMED = {"name": "new", "slug": "new"}
OWN = {
    **dict.fromkeys(["/settings/projects/new", "/settings/projects/new-org", "/memory/new"], _NAMED),
    **dict.fromkeys(["/settings/providers/new", "/settings/providers/<str:name>/"], _PROVIDER),
    **dict.fromkeys(["/judging/runs/<str:name>", "/judging/<uuid:run_id>"], _JUDGMENT),
    **dict.fromkeys(["/agents/<str:name>/edit/<str:block>", "/agents/<str:name>/try/<str:block>"], _EDIT),
    "/settings/notifications/add/<slug:kind>/": {**_NAMED, "url": "http://127.0.0.1/", "events": "proposal.applied"},
    "/settings/notifications/<uuid:pk>/": {"action": "pause"},
    "/settings/policies/new": {"name": "new", "version": "1.0.0", "agent": "{agent}", "place": "{project_id}"},
    "/settings/policies/<str:name>/": {"version": "1.0.1"},
    "/settings/members/new": {"username": "new", "role": "member"},
    "/settings/members/<uuid:pk>": {"role": "senior"},
    "/settings/tokens/service": {"service": "new", "role": "member"},
    "/switch-tenant/": {"tenant": "{tenant_id}"},
    "/agents/new": {"id": "new", "project": "{project_id}", "prompt": "Help."},
    "/agents/<str:name>/runner": {"kind": "http", "url": "http://127.0.0.1/", "concurrency": "8"},
    "/imports/": {"suite": "new"},
    "/test-sets/from-judgments": {**_NAMED, "agent": "{agent}"},
    "/proposals/<uuid:pk>/evaluate": {"suite": "{suite_id}", "rule": "better", "repetitions": "1", "max_cost_usd": "1"},
    "/proposals/<uuid:pk>/decide": {"approval": "{approval_id}", "decision": "approve"},
    "/proposals/decide": {"chosen": "{proposal_id}:{approval_id}", "decision": "approve"},
    "/improvement/new": _PASS,
    "/improvement/schedules/new": {**_PASS, "suite": "new", "min_new_judgments": "10", "min_hours_between": "24"},
    "/memory/<uuid:pk>/propose": {"memory_class": "fact"},
    "/memory/<uuid:pk>/settings": _NAMED,
    "/memory/<uuid:pk>/scenarios/new": {**_NAMED, "contains": "Oslo"},
    "/memory/<uuid:pk>/scenarios/remove": {"scenario": "{scenario_id}"},
    "/memory/candidates/<uuid:pk>/step": {"step": "promote", "review": "{review}"},
    "/memory/lineages/<uuid:pk>/act": {"target": "{older_memory}"},
}


def form_for(route: str, ids: dict[str, Any]) -> dict[str, Any]:
    form: dict[str, Any] = {name: value.format(**ids) for name, value in (COMMON | OWN.get(route, {})).items()}
    if route == "/imports/":
        form["file"] = ContentFile(b"input,expected\n" + b"a,b\n" * 100, "cases.csv")
    return form
