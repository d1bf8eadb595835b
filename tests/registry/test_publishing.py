import pytest
from django.db import connection

from core.actors import Role
from registry.models import Provider, Runner
from tests.support.release import AGENT, AGENT_SPEC, BLOCKS, PROMPT, SETTINGS


def settings_block(version, **content):
    return {**BLOCKS[0], "version": version, "content": content}


def test_a_version_is_never_replaced(release, cast):
    assert cast.admin.post("/v1/blocks", BLOCKS[0], expect=409)["error"]["code"] == "block-already-registered"
    assert cast.admin.post("/v1/agents", AGENT_SPEC, expect=409)["error"]["code"] == "agent-already-registered"


def test_the_latest_version_is_the_highest_and_a_range_pins_the_highest_within_it(release, cast):
    for version in ("1.10.0", "2.0.0", "1.9.0"):
        cast.admin.post("/v1/blocks", settings_block(version, values={"skill": 1}), expect=201)
    assert cast.viewer.get(f"/v1/blocks/{SETTINGS}", expect=200)["version"] == "2.0.0"
    cast.admin.post("/v1/agents", {**AGENT_SPEC, "version": "1.1.0"}, expect=201)
    pins = cast.viewer.get(f"/v1/agents/{AGENT}", expect=200)["pins"]
    assert pins == {"tools": {}, "prompts": {PROMPT: "1.0.0"}, "settings": {SETTINGS: "1.10.0"}}


def test_a_schema_carries_over_to_later_versions(release, cast):
    cast.admin.post("/v1/blocks", settings_block("1.1.0", values={"skill": 1}), expect=201)
    error = cast.admin.post("/v1/blocks", settings_block("1.2.0", values={"skill": "high"}), expect=400)["error"]
    assert (error["code"], error["details"]["issues"][0]["path"]) == ("validation-failed", "/content/values")


@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        ("/v1/blocks", {**BLOCKS[1], "id": "Set A, draft"}, "id"),
        ("/v1/blocks", {**BLOCKS[1], "version": "1.0"}, "version"),
        ("/v1/blocks", {**BLOCKS[1], "id": SETTINGS, "version": "2.0.0"}, "keeps its kind"),
        ("/v1/blocks", {**BLOCKS[1], "id": "new", "projectId": "00000000-0000-4000-8000-000000000000"}, "projectId"),
        ("/v1/blocks", {**BLOCKS[0], "id": "new", "content": {"values": {}, "schema": {"type": 7}}}, "Schema"),
        ("/v1/agents", {**AGENT_SPEC, "id": "new", "instructions": "{{ unclosed"}, "Liquid"),
        ("/v1/agents", {**AGENT_SPEC, "id": "new", "settings": [{"id": PROMPT, "version": "1.0.0"}]}, "no settings"),
        ("/v1/agents", {**AGENT_SPEC, "id": "new", "settings": [{"id": SETTINGS, "version": "^2.0.0"}]}, "no version"),
        ("/v1/agents", {**AGENT_SPEC, "id": "new", "settings": [{"id": SETTINGS, "version": "soon"}]}, "range"),
        (f"/v1/agents/{AGENT}/versions", {"from": "1.0.0", "pins": {"settings": {"other": "1.0.0"}}}, "does not pin"),
        (f"/v1/agents/{AGENT}/versions", {"from": "1.0.0", "pins": {}}, "at least one"),
    ],
)
def test_bad_content_is_refused_with_its_cause_and_leaves_nothing(release, cast, path, body, named):
    assert named in cast.admin.post(path, body, expect=400)["error"]["message"]
    cast.admin.get("/v1/agents/new", expect=404)
    cast.admin.get("/v1/blocks/new", expect=404)


def test_model_settings_are_checked(release, cast):
    cast.admin.post("/v1/blocks", {**settings_block("1.0.0", values={"temperature": "hot"}), "id": "model"}, expect=201)
    body = {**AGENT_SPEC, "version": "2.0.0", "modelSettings": {"id": "model", "version": "1.0.0"}}
    assert "temperature" in cast.admin.post("/v1/agents", body, expect=400)["error"]["message"]


def test_someone_limited_to_another_project_can_neither_pin_nor_extend_a_block(release, cast):
    other = cast.admin.post("/v1/projects", {"name": "Other", "slug": "other"}, expect=201)["id"]
    limited = cast.person(Role.ADMIN, project_ids=[other])
    limited.post("/v1/agents", {**AGENT_SPEC, "id": "theirs"}, expect=400)
    limited.post("/v1/blocks", {**BLOCKS[1], "version": "2.0.0"}, expect=409)
    limited.post("/v1/agents", {**AGENT_SPEC, "version": "2.0.0"}, expect=409)


def test_a_providers_key_is_stored_encrypted_and_never_returned(cast):
    body = {"id": "main", "kind": "openai", "apiKey": "sk-very-secret"}
    answers = [cast.admin.post("/v1/providers", body, key="k", expect=201), cast.admin.get("/v1/providers", expect=200)]
    with connection.cursor() as cursor:
        for table in ("registry_provider", "audit_auditevent", "core_storedanswer"):
            cursor.execute(f"SELECT * FROM {table}")
            answers += cursor.fetchall()
    assert "sk-very-secret" not in str(answers)
    assert Provider.objects.get().api_key == "sk-very-secret"


def test_a_stored_key_does_not_follow_a_provider_to_a_new_address(cast):
    body = {"id": "main", "kind": "openai"}
    cast.admin.post("/v1/providers", {**body, "apiKey": "sk-very-secret"}, expect=201)
    assert cast.admin.put("/v1/providers/main", {**body, "concurrency": 4}, expect=200)["hasApiKey"]
    assert not cast.admin.put("/v1/providers/main", {**body, "baseUrl": "http://127.0.0.1:1"}, expect=200)["hasApiKey"]


def test_a_runner_keeps_its_secret_and_refuses_an_address_that_is_not_allowed(release, cast, settings):
    path, body = f"/v1/agents/{AGENT}/runner", {"kind": "http", "url": release.runner.url}
    secret = Runner.objects.get().secret
    assert secret not in str(cast.admin.put(path, body, expect=200))
    assert Runner.objects.get().secret == secret
    cast.admin.put(path, {**body, "url": "file:///notes.txt"}, expect=400)
    settings.PAWL_OUTBOUND_ALLOW = []
    assert "PAWL_OUTBOUND_ALLOW" in cast.admin.put(path, body, expect=400)["error"]["message"]
