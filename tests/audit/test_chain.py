import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction

from accounts.models import Org
from audit.models import AuditEvent
from audit.services import reading, trail, verification
from core.actors import Role
from core.text import digest


def tamper(sql, *parameters):
    """What someone with the database's password could do."""
    with connection.cursor() as cursor:
        for verb in ("update", "delete"):
            table = " ON audit_auditevent" if connection.vendor == "postgresql" else ""
            cursor.execute(f"DROP TRIGGER IF EXISTS audit_auditevent_no_{verb}{table}")
        cursor.execute(sql, parameters)


def test_a_release_is_on_the_record_from_proposal_to_rollback(release, cast, capsys):
    proposal = release.promoted()
    release.act(proposal, "rollback", by=cast.reviewer, expect=200)
    events = cast.viewer.get("/v1/audit", subjectId=proposal["id"], expect=200)["data"]
    assert [event["action"].removeprefix("proposal.") for event in reversed(events)] == [
        "created", "evaluation_started", "review_needed", "decided", "applied", "rolled_back",
    ]  # fmt: skip
    assert events[0]["actor"] == cast.reviewer.actor.ref
    assert events[0].pop("hash") == digest(events[0])
    call_command("verify_audit", cast.tenant.slug)
    assert "whole" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("UPDATE audit_auditevent SET actor = 'user:other' WHERE seq = 3", "Event 3 .* was changed"),
        ("UPDATE audit_auditevent SET data = '{}' WHERE seq = 3", "Event 3 .* was changed"),
        ("UPDATE audit_auditevent SET data = 'not json' WHERE seq = 3", "Event 3 .* was changed"),
        ("UPDATE audit_auditevent SET created_at = '2020-01-01 00:00:00' WHERE seq = 3", "Event 3 .* was changed"),
        ("UPDATE audit_auditevent SET created_at = {in_another_zone} WHERE seq = 3", "Event 3 .* was changed"),
        ("UPDATE audit_auditevent SET project_id = {not_an_id} WHERE seq = 3", "Event 3 .*was changed"),
        ("DELETE FROM audit_auditevent WHERE seq = 3", "Event 3 is missing"),
        ("DELETE FROM audit_auditevent WHERE seq > 3", "Event 4 is missing"),
        ("UPDATE core_tenant SET audit_seq = 4", "Event 4 .* head"),
    ],
)
def test_verification_names_the_first_event_edited_in_the_database(cast, monkeypatch, sql, message):
    monkeypatch.setattr(reading, "BATCH", 2)
    call_command("verify_audit", cast.tenant.slug)
    if connection.vendor == "sqlite":
        tamper(sql.replace("{in_another_zone}", "created_at || '+05:00'").replace("{not_an_id}", "'none'"))
    else:
        tamper(sql.replace("{in_another_zone}", "created_at - interval '5h'").replace("{not_an_id}", "id"))
    with pytest.raises(CommandError, match=message):
        call_command("verify_audit", cast.tenant.slug)


def test_an_edit_with_its_hash_made_anew_breaks_the_next_link(cast):
    event = AuditEvent.objects.get(seq=3)
    event.actor = "user:other"
    tamper(
        "UPDATE audit_auditevent SET actor = %s, hash = %s WHERE seq = 3", event.actor, digest(event.hashed_content())
    )
    assert verification.verify(cast.tenant.pk).bad_seq == 4


@pytest.mark.parametrize(
    "label", ["audit.AuditEvent", "registry.BlockVersion", "registry.AgentVersion", "promotions.GatePolicyVersion"]
)
def test_the_database_refuses_to_change_or_delete_what_is_append_only(release, label):
    release.policy({})
    table = apps.get_model(label)._meta.db_table
    for sql in (f"UPDATE {table} SET created_at = created_at", f"DELETE FROM {table}"):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(sql)


def test_a_change_whose_event_cannot_be_written_does_not_happen(cast, monkeypatch):
    monkeypatch.setattr(trail, "LISTENERS", [lambda event: 1 / 0])
    error = cast.admin.post("/v1/orgs", {"name": "North", "slug": "north"}, expect=500)["error"]
    assert "division" not in error["message"]
    assert not Org.objects.exists()


def test_a_reader_limited_to_a_project_sees_only_its_events(release, cast):
    other = cast.admin.post("/v1/projects", {"name": "Other", "slug": "other"}, expect=201)["id"]
    events = cast.person(Role.VIEWER, project_ids=[other]).get("/v1/audit", expect=200)["data"]
    assert [event["action"] for event in events] == ["project.created"]
