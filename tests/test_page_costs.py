"""A page of a list is read from an index in its order, so that its cost does not depend on the table's length."""

from uuid import uuid4

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from audit.models import AuditEvent
from core import lookups, pagination
from core.bulk import create_rows
from evaluations.models import Case, SuiteVersion
from tests.support.release import AGENT, SETTINGS

INDEXES = {
    "/v1/audit?subjectType=agent": "audit_by_subject_type",
    "/v1/audit?until=2020-01-01T00:00:00Z": "audit_by_age",
    f"/v1/agents/{AGENT}/versions": "agent_versions_by_age",
    f"/v1/agents/{AGENT}/promotions?scopeKind=tenant": "promotions_by_scope",
    f"/v1/blocks/{SETTINGS}/versions": "block_versions_by_age",
    "/v1/eval-runs": "eval_runs_by_kind",
    "/v1/eval-runs?status=completed": "eval_runs_by_status",
    f"/v1/eval-runs?agentId={AGENT}": "eval_runs_by_agent",
    "/v1/agents": "agents_by_age",
    "/v1/blocks": "blocks_by_age",
    "/v1/memory?active=false": "memories_ended",
    "/v1/notification-deliveries?status=failed": "deliveries_by_status",
    "/v1/proposals?status=refused": "proposals_refused",
    "/v1/judgments?participantId=p": "judgments_by_participant",
    "/v1/approvals?status=escalated": "approvals_by_decision",
    "/v1/approvals?decidedBy=me": "approvals_by_decider",
    "/v1/approvals?requiredRole=senior": "approvals_by_role",
    "/v1/proposals?scopeKind=tenant": "proposals_by_scope",
    "/v1/proposals?status=rolled-back": "proposals_rolled_back",
}


def plan_of_page(caller, path):
    with CaptureQueriesContext(connection) as queries:
        assert caller.client.get(path).status_code == 200
    [sql] = [query["sql"] for query in queries if query["sql"].endswith("LIMIT 26")]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # On tables this small it would sort whatever indexes there are.
            cursor.execute("SET LOCAL enable_sort = off; SET LOCAL enable_incremental_sort = off")
        cursor.execute(f"{connection.ops.explain_query_prefix()} {sql}")
        return " ".join(row[-1] for row in cursor.fetchall())


def test_each_list_is_read_in_the_order_of_an_index(release, cast):
    for path, index in INDEXES.items():
        plan = plan_of_page(cast.admin, path)
        assert "TEMP B-TREE" not in plan and "Sort" not in plan, (path, plan)
        # Only SQLite's choice among indexes is the same at every size.
        assert index in plan or connection.vendor == "postgresql", (path, plan)


@pytest.mark.parametrize("few", [0, 500])
def test_a_filter_by_what_a_row_refers_to_finds_the_same_rows_by_either_plan(release, cast, monkeypatch, few):
    monkeypatch.setattr(lookups, "FEW", few)
    run = cast.member.post("/v1/runs", {"agentId": AGENT, "input": 1, "output": 2}, expect=201)["id"]
    cast.member.post("/v1/judgments", {"runId": run, "item": {"key": "answer"}, "verdict": "no"}, expect=201)
    better = release.evaluated()
    release.in_review(16)

    def found(path, **query):
        return cast.viewer.get(path, expect=200, **query)["data"]

    assert [row["id"] for row in found("/v1/proposals", status="evaluated")] == [better["id"]]
    for matching in (
        {"agentId": AGENT},
        {"agentVersion": "1.0.0"},
        {"scopeKind": "project", "scopeId": cast.project.pk},
    ):
        assert [row["runId"] for row in found("/v1/judgments", **matching)] == [run]
    assert found("/v1/judgments", agentId="other") == found("/v1/judgments", agentVersion="9.0.0") == []


def test_distinct_values_are_those_of_one_tenant(release, cast, outsider):
    actions = set(AuditEvent.objects.values_list("action", flat=True))
    assert sorted(lookups.distinct_values(AuditEvent, "action", cast.tenant.pk)) == sorted(actions)
    assert "agent.published" in actions - set(lookups.distinct_values(AuditEvent, "action", outsider.actor.tenant_id))


def test_a_numbered_page_counts_only_a_little_past_itself(release, monkeypatch):
    monkeypatch.setattr(pagination, "COUNTED_AHEAD", 6)
    cases = Case.objects.order_by("position")
    pages = [pagination.numbered_page(cases, 3, number) for number in ("", "3", "7", "9" * 30)]
    seen = [(page[0].position, page.paginator.count, page.paginator.is_capped, page.has_next()) for page in pages]
    assert seen == [(0, 6, True, True), (6, 12, True, True), (18, 20, False, False), (18, 20, False, False)]


def test_rows_made_in_bulk_read_back_as_given_or_are_not_made_at_all(release):
    version, key, data = SuiteVersion.objects.get(), uuid4(), {"input": 'a\tb\n"c" \\N é'}
    names = ("suite_version", "position", "key", "data", "has_a_no", "is_correction")
    create_rows(Case, names, [(version.pk, 20, key, data, True, False)])
    assert Case.objects.values_list(*names).get(position=20) == (version.pk, 20, key, data, True, False)
    with pytest.raises(IntegrityError), transaction.atomic():
        create_rows(Case, names, [(version.pk, position, key, data, True, False) for position in (21, 20)])
    assert Case.objects.count() == 21
