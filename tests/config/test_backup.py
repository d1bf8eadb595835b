"""The source is always SQLite. The target is PostgreSQL when DATABASE_URL is set, which makes this the move."""

import json
import stat
from zipfile import ZipFile

import pytest

from tests.support.server import Server, private_database

SEED = """
from accounts.services.places import create_tenant
from accounts.services.members import set_member
from audit.services.trail import record
from core.actors import Actor, Role
from core.writes import locked
from registry.services.runners import save_provider
from registry.specs import ProviderSpec
tenant = create_tenant("acme")
operator = Actor.system(tenant.pk)
set_member(operator, "first", Role.ADMIN)
save_provider(operator, ProviderSpec("main", "openai", api_key="sk-kept-secret"))
with locked(tenant.pk):
    record(operator, "noted", tenant, z=1.0, a=[1e22, 10**30, "007", None, "Grüße"])
"""
READ_KEY = "from registry.models import Provider; print(Provider.unscoped.get().api_key)"


def contents(file):
    with ZipFile(file) as archive:
        return {name: sorted(archive.read(name).splitlines()) for name in archive.namelist()}


def edited(file, copy, name, change):
    with ZipFile(file) as old, ZipFile(copy, "w") as new:
        for entry in old.namelist():
            new.writestr(entry, change(old.read(entry)) if entry == name else old.read(entry))
    return copy


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    source = Server(folder)
    source.pawl("migrate")
    source.pawl("shell", "--no-imports", "-c", SEED)
    source.backup = folder / "pawl.zip"
    source.pawl("backup", source.backup)
    return source


def of_no_tenant(line):
    return json.dumps(json.loads(line) | {"tenant_id": "0" * 32}).encode()


@pytest.fixture
def target(tmp_path):
    with private_database() as url:
        yield Server(tmp_path, url)


def test_every_row_the_chain_and_the_secrets_arrive_and_the_new_database_takes_writes(source, target, tmp_path):
    damaged = edited(source.backup, tmp_path / "cut.zip", "registry_provider.jsonl", lambda _: b"")
    assert "nothing was restored" in target.pawl("restore", damaged, check=False).stderr
    orphaned = edited(source.backup, tmp_path / "orphaned.zip", "registry_provider.jsonl", of_no_tenant)
    assert "nothing was restored" in target.pawl("restore", orphaned, check=False).stderr
    assert "Every audit chain is whole" in target.pawl("restore", source.backup).stdout
    target.pawl("backup", tmp_path / "again.zip")
    assert contents(tmp_path / "again.zip") == contents(source.backup)
    assert target.pawl("shell", "--no-imports", "-c", READ_KEY).stdout == "sk-kept-secret\n"
    target.pawl("add_member", "acme", "second", "--role", "reviewer")
    (tmp_path / "audit.jsonl").write_text(target.pawl("export_audit", "acme").stdout)
    source.pawl("verify_bundle", tmp_path / "audit.jsonl", "--key", source.pawl("audit_key").stdout.strip())


def test_the_file_is_private_and_keeps_secrets_encrypted(source):
    assert stat.S_IMODE(source.backup.stat().st_mode) == 0o600
    assert "sk-kept-secret" not in str(contents(source.backup))


def test_nothing_is_overwritten(source):
    assert "never replaces" in source.pawl("backup", source.backup, check=False).stderr
    assert "in use" in source.pawl("restore", source.backup, check=False).stderr


def test_a_backup_without_its_key_needs_that_key(source, target, tmp_path):
    source.pawl("backup", tmp_path / "keyless.zip", "--without-key")
    assert "secretKey" not in str(contents(tmp_path / "keyless.zip"))
    assert "PAWL_SECRET_KEY" in target.pawl("restore", tmp_path / "keyless.zip", check=False).stderr


def test_a_backup_from_a_newer_release_is_refused(source, target, tmp_path):
    def newer(text):
        return json.dumps(json.loads(text) | {"migrations": [["core", "9999_later"]]})

    file = edited(source.backup, tmp_path / "newer.zip", "manifest.json", newer)
    assert "newer release" in target.pawl("restore", file, check=False).stderr


def test_a_backup_from_an_older_release_is_migrated_forward(target, tmp_path):
    (folder := tmp_path / "old").mkdir()
    old = Server(folder)
    old.pawl("migrate", "core", "0001")
    old.pawl("shell", "--no-imports", "-c", "from core.models import Tenant; Tenant.objects.create(slug='early')")
    old.pawl("backup", folder / "old.zip")
    target.pawl("restore", folder / "old.zip")
    assert target.pawl("create_token", "early", "--service", "bot", "--role", "viewer").stdout
