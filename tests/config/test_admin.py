import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Token
from audit.models import AuditEvent
from core.admin import RecordAdmin, records
from core.models import Job, StoredAnswer, Tenant
from core.signing import new_webhook_secret
from core.tenancy import tenant_scope
from evaluations.models import EvalRun
from proposals.models import Proposal
from proposals.models.actions import Execution
from proposals.services import review
from tests.support.actions import Actions
from tests.support.cast import Cast
from tests.support.jobs import run_jobs
from tests.support.memories import Memories
from tests.support.release import AGENT, SUITE
from tests.support.world import World


def url(model, page="changelist", *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


class Operator:
    """A person made an operator. The admin runs with no current tenant, as it does in production."""

    def __init__(self, person):
        User.objects.filter(pk=person.user.pk).update(is_staff=True, is_superuser=True)
        self.user, self.browser = person.user, person.browser()

    def get(self, path, expect=200, **query):
        with tenant_scope(None):
            response = self.browser.get(path, query)
        assert response.status_code == expect, path
        return response.text

    def post(self, path, **data):
        with tenant_scope(None):
            return self.browser.post(path, data, follow=True)

    def select(self, model, action, *ids):
        """The fields of the confirmation page."""
        asked = self.post(url(model), action=action, _selected_action=ids)
        seen = dict(re.findall(r'name="(seen-[^"]+)" value="([^"]*)"', asked.text))
        return {"action": action, "_selected_action": ids, "confirmed": "yes", **seen}

    def confirm(self, model, fields):
        return " ".join(map(str, self.post(url(model), **fields).context["messages"]))

    def run(self, model, action, *ids, note=""):
        return self.confirm(model, {**self.select(model, action, *ids), "note": note})


@pytest.fixture
def operator(outsider):
    """Not a member of the tenant under test."""
    return Operator(outsider)


@pytest.fixture
def actions(cast):
    return Actions(cast)


def last_event():
    event = AuditEvent.objects.latest("seq")
    return event.action, event.actor


def test_every_model_can_be_listed_searched_and_read_but_not_edited(operator, cast, actions, stub):
    World(cast, stub)
    actions.act(actions.upsert({"<b>a": "<script>alert(1)</script>"}), "approve")
    actions.define(kind="sent", executor_url=stub(lambda _: {}).url)
    actions.act(actions.propose("sent", {"amount": 1}), "approve")
    for model in apps.get_models():
        assert isinstance(admin.site.get_model_admin(model), RecordAdmin), model
        with CaptureQueriesContext(connection) as queries:
            operator.get(url(model), q="")
        # The session, the user, the tenants to filter by, the count and the page.
        assert len(queries) <= 5, (model, queries.captured_queries)
        operator.get(url(model), q=str(cast.tenant.pk))
        operator.get(url(model), q="text")
        operator.get(url(model, "add"), 403)
        if (row := model._default_manager.last()) and model._meta.label != "sessions.Session":
            assert "<script>alert" not in operator.get(url(model, "change", row.pk))
            for page in ("change", "delete"):
                assert operator.post(url(model, page, row.pk), post="yes").status_code == 403, model


def test_a_tenants_admin_is_not_an_operator_and_both_sign_in_at_one_door(cast, client):
    assert cast.admin.browser().get(url(Proposal), follow=True).status_code == 403
    assert client.get("/admin/", follow=True).redirect_chain[-1][0].startswith("/sign-in/")


def test_no_page_or_filter_gives_a_secret_away(operator, release, actions, cast):
    secret, key = new_webhook_secret(), "an-api-key-of-no-known-form"
    cast.admin.post("/v1/providers", {"id": "p", "kind": "openai", "apiKey": key}, expect=201)
    runner = {"kind": "http", "url": f"{release.runner.url}?k={key}", "secret": secret}
    cast.admin.put(f"/v1/agents/{AGENT}/runner", runner, expect=200)
    actions.define(executor_url=release.runner.url + key, secret=secret)
    recorded = "AKIA" + "Z7Q2M4XK9PLW3RTB"
    cast.member.post("/v1/runs", {"agentId": AGENT, "input": recorded, "output": "ok"}, expect=201, key="k")
    StoredAnswer.objects.update(body=key)
    hidden = [secret, key, recorded, cast.admin.user.password, operator.browser.session.session_key]
    hidden += Token.objects.values_list("digest", flat=True)
    for label in [
        "registry.Provider",
        "registry.Runner",
        "proposals.ActionKind",
        "evaluations.Run",
        "core.StoredAnswer",
        "auth.User",
        "accounts.Token",
    ]:
        model = apps.get_model(label)
        pages = [url(model), *(url(model, "change", row.pk) for row in model._default_manager.all())]
        shown = "".join(map(operator.get, [*pages, url(apps.get_model("sessions.Session"))]))
        assert len(pages) > 1
        assert [text for text in hidden if text in shown] == [], label
    operator.get(url(User), 400, password__startswith="md5")
    operator.get(url(Token), 400, digest__gte="a")
    assert "0 tokens" in operator.get(url(Token), q=Token.objects.first().digest)


def test_an_erased_memory_is_on_no_page(operator, cast):
    memories, text = Memories(cast), "Ingrid lives in Tromsø."
    candidate = memories.evaluated(text)["candidateId"]
    assert "Approved." in Operator(cast.reviewer).run(Proposal, "approve", candidate, note=text)

    def showing():
        models = [
            model
            for model in apps.get_models()
            if model._meta.app_label in ("memory", "proposals", "promotions", "admin")
        ]
        rows = [
            *(row for model in models for row in model._default_manager.all()),
            *AuditEvent.objects.filter(action__startswith="proposal"),
        ]
        return {type(row) for row in rows if "Tromsø" in operator.get(url(type(row), "change", row.pk))}

    assert Proposal in showing()
    memories.post(f"candidates/{candidate}/erase", {"reason": "She asked."}, by=cast.admin)
    assert showing() == set()


def test_an_operator_cannot_become_someone_else(operator, cast):
    before = cast.reviewer.user.password
    operator.post(f"/admin/auth/user/{cast.reviewer.user.pk}/password/", password1="x" * 12, password2="x" * 12)
    assert User.objects.get(pk=cast.reviewer.user.pk).password == before


def test_deciding_follows_the_reviewer_rules(operator, actions, cast):
    item = actions.upsert({"a": "1"}, by=cast.admin)
    assert "Being an operator is not enough" in operator.run(Proposal, "approve", item["id"])
    assert "needs the reviewer role" in Operator(cast.member).run(Proposal, "approve", item["id"])
    assert "someone else must decide" in Operator(cast.admin).run(Proposal, "approve", item["id"])
    assert actions.files() == {}
    assert "Approved and applied" in Operator(cast.reviewer).run(Proposal, "approve", item["id"])
    assert (actions.files(), last_event()) == ({"a": ("1", 1)}, ("proposal.applied", cast.reviewer.actor.ref))


def test_a_proposal_that_has_not_passed_the_gate_cannot_be_approved(release, cast):
    assert "not waiting for a decision" in Operator(cast.reviewer).run(Proposal, "approve", release.propose()["id"])
    assert release.skill() == 5


def test_a_bulk_decision_reports_on_each_and_refuses_what_moved(actions, cast):
    senior, fine, moved = Operator(cast.senior), actions.script("a"), actions.script("b")
    fields = senior.select(Proposal, "reject", fine["id"], moved["id"])
    review.decide(cast.reviewer.actor, Proposal.objects.get(pk=moved["id"]), "escalate")
    report = senior.confirm(Proposal, {**fields, "note": "No."})
    assert f"{fine['id'][:8]}: Rejected." in report
    assert f"{moved['id'][:8]}: Its request for review has changed" in report
    assert (actions.get(fine, "/decision")["note"], actions.get(moved)["status"]) == ("No.", "pending")


def test_revoking_and_deactivating_shut_a_person_out_on_the_record(operator, cast):
    name = f"system:operator:{operator.user.username}"
    operator.run(Token, "revoke", cast.member.member.tokens.get().pk)
    cast.member.get("/api/apps", expect=401)
    assert last_event() == ("token.revoked", name)
    operator.run(User, "deactivate", cast.reviewer.user.pk)
    cast.reviewer.get("/api/apps", expect=401)
    assert last_event() == ("member.deactivated", name)
    operator.run(User, "reactivate", cast.reviewer.user.pk)
    cast.reviewer.get("/api/apps", expect=200)


def test_a_failed_delivery_can_be_retried_and_only_a_reviewer_cancels_it(operator, actions, cast, stub):
    executor = stub(lambda _: (400, {}))
    actions.define(executor_url=executor.url)
    item = actions.act(actions.propose("refund", {"amount": 1}), "approve")
    run_jobs()
    execution = Execution.objects.get()
    operator.run(Execution, "retry", execution.pk)
    run_jobs()
    assert len(executor.calls) == 2
    assert "not enough" in operator.run(Execution, "cancel", execution.pk)
    Operator(cast.reviewer).run(Execution, "cancel", execution.pk)
    assert actions.get(item)["status"] == "rejected"


def test_a_job_can_be_retried_and_a_comparison_cancelled(operator, release):
    release.act(release.propose(), "evaluate", {"suiteId": SUITE})
    job = Job.objects.filter(tenant=release.cast.tenant).first()
    Job.objects.filter(pk=job.pk).update(failures=8, given_up_at=job.created_at)
    operator.run(Job, "retry", job.pk)
    assert (Job.objects.get(pk=job.pk).given_up_at, last_event()[0]) == (None, "job.retried")
    operator.run(EvalRun, "cancel", EvalRun.objects.get().pk)
    assert EvalRun.objects.get().status == "cancelled"


def test_verifying_names_a_broken_trail(operator, cast):
    broken = Cast(people=[]).tenant
    Tenant.objects.filter(pk=broken.pk).update(audit_hash="0" * 64)
    report = operator.run(Tenant, "verify", cast.tenant.pk, broken.pk)
    assert f"of {cast.tenant} are as they were written" in report
    assert f"{broken} is broken. Event 2" in report
    assert last_event()[0] == "audit.verified"


def test_proposals_are_found_by_content_and_status(operator, actions):
    actions.script("wanted", "ПРИВЕТ")
    actions.act(actions.script("other"), "reject")
    for query in ({"q": "привет"}, {"status": "pending"}):
        shown = operator.get(url(Proposal), **query)
        assert ("Script wanted" in shown, "Script other" in shown) == (True, False)
    operator.get(url(Proposal), 400, q="\0")


def test_a_long_list_is_not_counted_to_its_end(operator, cast, monkeypatch):
    monkeypatch.setattr(records.CappedPaginator, "most", 3)
    assert "3 audit events" in operator.get(url(AuditEvent))
