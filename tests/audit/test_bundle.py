import hashlib
import json

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from audit.bundle import check
from audit.models import AuditEvent
from audit.services.export import public_key
from audit.services.trail import record
from audit.services.verification import verify
from core.actors import Role
from core.errors import BadInput
from core.models import Tenant
from core.text import digest
from core.writes import locked


def note(cast, amount):
    with locked(cast.tenant.pk):
        return record(cast.operator, "noted", cast.project, amount=amount, text="Grüße\n\u2028", big=1e22)


def export(cast):
    return list(cast.admin.get("/v1/audit/bundle").streaming_content)


def allow_tampering():
    connection.check_constraints()
    with connection.cursor() as cursor:
        table = " ON audit_auditevent" if connection.vendor == "postgresql" else ""
        for verb in ("update", "delete"):
            cursor.execute(f"DROP TRIGGER audit_auditevent_no_{verb}{table}")


def relinked(lines):
    previous = ""
    for line in lines:
        line = json.dumps(json.loads(line) | {"previousHash": previous}).encode()
        previous = hashlib.sha256(line).hexdigest()
        yield line


@pytest.fixture
def lines(cast):
    note(cast, 50), note(cast, 60)
    return export(cast)


def test_a_bundle_verifies_with_no_query_and_any_line_ends(cast, lines, tmp_path, django_assert_num_queries):
    key = cast.admin.get("/v1/audit/key", expect=200)["publicKey"]
    (file := tmp_path / "audit.jsonl").write_bytes(b"".join(lines).replace(b"\n", b"\r\n"))
    count = AuditEvent.objects.count()
    with django_assert_num_queries(0):
        assert f"whole: {count} events" in call_command("verify_bundle", file, key=key)


@pytest.mark.parametrize(
    ("tamper", "cause"),
    [
        (lambda lines: lines[:-1], "no seal"),
        (lambda lines: [*lines[:-2], lines[-1]], "the bundle has"),
        (lambda lines: [lines[0], *lines[2:]], "Event 2 is missing"),
        (lambda lines: [lines[0], lines[1].replace(b"operator", b"someone"), *lines[2:]], "Event 2 was changed"),
        (lambda lines: [line.replace(b'"amount":60', b'"amount":600') for line in lines], "sealed head"),
        (lambda lines: [*relinked(lines[:-1]), lines[-1]], "rewritten"),
        (lambda lines: [*lines[:-1], lines[-1].replace(b'"count":', b'"count":1')], "seal was changed"),
        (lambda lines: [*lines, lines[0]], "after the seal"),
        (lambda lines: [b"\xff"], "Event 1 cannot be read"),
    ],
)
def test_a_tampered_bundle_is_refused_with_the_cause(lines, tamper, cause):
    with pytest.raises(BadInput, match=cause):
        check(tamper(lines), public_key())


def test_a_bundle_sealed_by_another_installation_is_refused(cast, settings):
    trusted = public_key()
    settings.SECRET_KEY = "another installation's key"
    with pytest.raises(BadInput, match="not signed with this key"):
        check(export(cast), trusted)


def test_an_earlier_bundle_exposes_a_database_that_was_cut_short_or_rewritten(cast, lines):
    earlier = check(lines, public_key())
    note(cast, 70)
    assert check(export(cast), public_key(), earlier).count == earlier.count + 1
    allow_tampering()
    AuditEvent.objects.filter(seq__gte=earlier.count).delete()
    last = AuditEvent.objects.latest("seq")
    Tenant.objects.update(audit_seq=last.seq, audit_hash=digest(last.hashed_content()))
    with pytest.raises(BadInput, match="cut short"):
        check(export(cast), public_key(), earlier)
    note(cast, 600)
    assert verify(cast.tenant.pk).is_whole
    with pytest.raises(BadInput, match="rewritten"):
        check(export(cast), public_key(), earlier)


def test_a_broken_chain_is_not_signed(cast):
    allow_tampering()
    AuditEvent.objects.filter(seq=2).update(actor_name="someone")
    assert "Event 2" in cast.admin.get("/v1/audit/bundle", expect=409)["error"]["message"]


def test_an_admin_of_some_projects_cannot_export_the_whole_trail(cast):
    cast.person(Role.ADMIN, project_ids=[cast.project.pk]).get("/v1/audit/bundle", expect=403)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match="absent"):
        call_command("verify_bundle", tmp_path / "absent", key=public_key())
