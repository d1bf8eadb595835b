from datetime import timedelta
from functools import partial

import pytest
import time_machine
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from audit.models import AuditEvent
from audit.services.verification import verify
from config.demo.actions import seed_action
from core.actors import Role
from proposals.kinds import Change, kind_of
from proposals.models import Proposal
from proposals.services import outcomes
from registry.models import File, FileVersion
from tests.support.actions import Actions
from tests.support.races import together


@pytest.fixture
def actions(cast):
    return Actions(cast)


def test_approving_writes_a_new_version_of_each_file(actions, cast):
    first = actions.upsert({"a.txt": "one\r\n", "src/ü.py": ""})
    assert actions.files() == {}
    answer = actions.act(first, "approve", "Fine.")
    assert (answer["status"], answer["reviewed_by"]) == ("applied", cast.reviewer.actor.ref)
    assert answer["apply_result"] == {"kind": "app.file_upsert", "resource_id": actions.app_id}
    assert (actions.get(first)["apply_result"], actions.get(first)["review_note"]) == (None, None)
    assert actions.files()["a.txt"] == ("one\r\n", 1)
    actions.act(actions.upsert({"a.txt": "two"}), "approve")
    assert actions.files() == {"a.txt": ("two", 2), "src/ü.py": ("", 1)}


@pytest.mark.parametrize("meanwhile", ["a", "new/b", "new", "new/b/c"])
def test_nothing_is_written_once_a_file_has_moved_under_the_diff(actions, meanwhile):
    actions.act(actions.upsert({"a": "1"}), "approve")
    slow = actions.upsert({"a": "slow", "new/b": "slow"})
    actions.act(actions.upsert({meanwhile: "quick"}), "approve")
    before = actions.files()
    assert actions.act(slow, "approve")["status"] == "expired"
    assert actions.files() == before
    assert "the files changed" in actions.get(slow, "/decision")["note"]
    proposal = Proposal.objects.get(pk=slow["id"])
    assert kind_of(proposal).changes(proposal) == [
        Change("a", "file", "1", "slow"),
        Change("new/b", "file", None, "slow"),
    ]


def test_a_change_to_another_file_does_not_get_in_the_way(actions):
    for item in [actions.upsert({"a": "1"}), actions.upsert({"b": "1"})]:
        assert actions.act(item, "approve")["status"] == "applied"


def test_a_failure_after_the_files_are_written_leaves_none(actions, monkeypatch):
    item = actions.upsert({"a": "1", "b": "2"})
    monkeypatch.setattr(outcomes, "mark_applied", lambda *_: 1 / 0)
    actions.act(item, "approve", expect=500)
    assert (actions.files(), actions.get(item)["status"]) == ({}, "pending")


def test_rollbacks_go_back_in_order_and_numbers_are_not_reused(actions, cast):
    first = actions.act(actions.upsert({"a": "1"}), "approve")
    second = actions.act(actions.upsert({"a": "2", "b": "2"}), "approve")
    assert "a has changed since" in actions.act(first, "rollback", expect=409)["error"]["message"]
    actions.act(second, "rollback", by=cast.member, expect=403)
    assert actions.act(second, "rollback")["status"] == "applied"
    assert actions.files() == {"a": ("1", 1)}
    actions.act(second, "rollback", expect=409)
    actions.act(first, "rollback")
    assert actions.files() == {}
    actions.act(actions.upsert({"a": "3"}), "approve")
    assert actions.files() == {"a": ("3", 3)}


def test_scripts_are_versioned_superseded_and_rolled_back_like_files(actions, cast):
    def live():
        return [(s["language"], s["version"]) for s in cast.viewer.get("/api/scripts", expect=200)["scripts"]]

    first, rival = actions.script(), actions.script(content="print(2)")
    made = actions.act(first, "approve")["apply_result"]
    assert actions.act(rival, "approve")["status"] == "expired"
    second = actions.act(actions.script(language="bash"), "approve")
    assert (second["title"], second["apply_result"], live()) == ("Script nightly", made, [("bash", 2)])
    actions.act(second, "rollback")
    assert live() == [("python", 1)]


def test_the_database_refuses_to_change_a_version(actions):
    actions.act(actions.script(), "approve")
    with pytest.raises(IntegrityError), transaction.atomic():
        FileVersion.objects.update(content="other")


def test_a_path_that_could_leave_the_app_is_refused(actions):
    paths = ["../a", "a/../../b", "/etc/a", "a\\b", "C:/a", "a//b", "./a", "a/", "~/a", ".. /a", "%2e%2e/a", "．．/a"]
    for path in [*paths, ".git/config", "a\nb", "a\u202eb", "", "x" * 501]:
        assert "path" in actions.upsert({path: "x"}, expect=400)["error"]["message"], path
    actions.upsert({".github/a..b.yml": "x", "my notes/100%.md": "x"})
    assert actions.board()["total"] == 1


def test_a_bad_action_is_refused_with_its_cause(actions):
    actions.act(actions.upsert({"src/a": "1"}), "approve")
    twice = {"files": [{"path": "a", "content": "1"}] * 2}
    for cause, refused in [
        ("named twice", actions.propose("app.file_upsert", twice, app_id=actions.app_id, expect=400)),
        ("file and a folder", actions.upsert({"a": "1", "a/b": "2"}, expect=400)),
        ("file and a folder", actions.upsert({"src": "1"}, expect=400)),
        ("$.payload.files", actions.upsert({}, expect=400)),
        ("$.payload.content", actions.script(content=1, expect=400)),
        ("app_id", actions.upsert({"a": "1"}, app_id=None, expect=400)),
        ("app_id", actions.script(app_id=actions.app_id, expect=400)),
        ("No such app", actions.upsert({"a": "1"}, app_id="nope", expect=404)),
        ("/kind", actions.propose("memory", {}, expect=400)),
        ("task_id", actions.script(task_id="user", expect=400)),
        ("expires_in", actions.script(expires_in=0, expect=400)),
        ("secret", actions.script(content="key = 'AKIA" + "Z7Q2M4XK9PLW3RTB'", expect=400)),
        ("at most", actions.script(content="x" * 2_100_000, expect=413)),
    ]:
        assert cause in refused["error"]["message"]
    assert actions.board()["total"] == 1


def test_only_another_person_who_reviews_can_decide_and_only_in_time(actions, cast):
    item = actions.script(by=cast.admin, expires_in=60)
    for caller in (cast.admin, cast.service, cast.member):
        actions.act(item, "approve", by=caller, expect=403)
    with time_machine.travel(timezone.now() + timedelta(seconds=61)):
        actions.act(item, "approve", expect=409)
        assert actions.get(item, "/decision")["status"] == "expired"


def test_an_agent_learns_why_it_was_rejected_and_can_withdraw_its_own(actions, cast):
    item, regretted = actions.script(), actions.script()
    assert actions.get(item, "/decision")["note"] is None
    assert actions.act(item, "reject", "Too risky.")["review_note"] == "Too risky."
    assert actions.get(item, "/decision") | {"requestId": ""} == {
        "status": "rejected",
        "note": "Too risky.",
        "requestId": "",
    }
    actions.act(item, "approve", expect=409)
    actions.act(regretted, "withdraw", by=cast.member, expect=403)
    assert actions.act(regretted, "withdraw", by=cast.service)["status"] == "rejected"


def test_the_console_lists_apps_files_and_kinds_as_text_with_fixed_queries(actions, cast, outsider):
    browser, made = cast.viewer.browser(), []
    for name in ("<i>a", "<i>b"):
        actions.act(actions.upsert({name: "<i>", "same": "<i>"}), "approve")
        actions.act(actions.script(name), "approve")
        actions.define(kind=name[-1], title="<i>")
        cast.member.post("/api/apps", {"name": name}, expect=201)
        own = [f"/apps/{actions.app_id}/", f"/apps/files/{File.objects.get(path='same').pk}/"]
        with CaptureQueriesContext(connection) as queries:
            pages = [browser.get(path).text for path in ["/apps/", "/apps/scripts/", "/apps/kinds/", *own]]
        assert all("&lt;i&gt;" in page and "<i>" not in page for page in pages)
        made.append(len(queries))
    assert made[0] == made[1]
    assert [outsider.browser().get(path).status_code for path in own] == [404, 404]
    assert cast.viewer.get("/api/apps", limit=1, offset=2, expect=200)["items"][0]["name"] == "Shop"


def test_the_demos_action_changes_two_live_files(cast):
    proposal = seed_action(cast.member.actor, cast.reviewer.actor)
    assert [change.before not in (None, change.after) for change in kind_of(proposal).changes(proposal)] == [True, True]


@pytest.mark.django_db(transaction=True)
def test_eight_simultaneous_approvals_apply_an_action_once(actions, cast):
    item = actions.upsert({"a": "1", "b": "2"})
    reviewers = [cast.person(Role.REVIEWER) for _ in range(8)]
    answers = together(*(partial(person.post, f"/api/proposals/{item['id']}/approve") for person in reviewers))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert (actions.files(), FileVersion.objects.count()) == ({"a": ("1", 1), "b": ("2", 1)}, 2)
    assert AuditEvent.objects.filter(action="proposal.applied").count() == 1
    assert actions.board()["facets"]["status_counts"]["applied"] == 1
    assert verify(cast.tenant.pk).is_whole
