"""A tenant with many proposals: one of each sort is made through the API, and PostgreSQL copies it."""

import random
from typing import Any

import psycopg

from benchmarks.harness.agents import http_runner, new_agent, prompt_change
from benchmarks.harness.pawl import Tenant
from benchmarks.harness.processes import wait_for
from benchmarks.harness.stub import template

# In percent. An undecided proposal is pending for a week and then expired.
SHARES = {
    "block draft": 5,
    "block evaluated": 10,
    "block undecided": 8,
    "block promoted": 20,
    "block rejected": 7,
    "files undecided": 12,
    "files applied": 20,
    "script applied": 8,
    "script rejected": 5,
    "refund undecided": 5,
}
# These are the oldest proposals, and there are as many at every size.
RARE = ["refund approved", "block withdrawn", "block not-better", "block rolled-back", "script needle"]
RARE_COPIES = 30
TASKS = 200

# Each table, the proposal's column that leads to its row, and the ids that each copy has of its own.
_TABLES = [
    ("evaluations_evalrun", "t.id = p.eval_run_id", ["id"]),
    ("promotions_approval", "t.id = p.approval_id", ["id", "proposal_id"]),
    ("promotions_promotion", "t.id = p.promotion_id", ["id", "approval_id", "eval_run_id"]),
    ("proposals_proposal", "t.id = p.id", ["id", "approval_id", "eval_run_id", "promotion_id"]),
    ("proposals_blockchange", "t.proposal_id = p.id", ["id", "proposal_id"]),
]
_OWN_VALUES = {
    "fingerprint": "md5(c.n::text)",
    "task_id": f"CASE WHEN t.family = 'block' THEN '' ELSE 'task-' || c.n % {TASKS} END",
    "search_text": "t.search_text || ' ticket ' || md5(c.n::text)",
}


def make_originals(tenant: Tenant, agent_url: str) -> dict[str, str]:
    """The id of one proposal of each sort."""
    tenant.admin.call("POST", "/api/action-kinds", {"kind": "refund", "schema": {"type": "object"}})
    app_id = tenant.agent.call("POST", "/api/apps", {"name": "Shop"})["id"]
    made = {}
    for number, sort in enumerate([*SHARES, *RARE]):
        kind, state = sort.split()
        if kind == "block":
            made[sort] = _block(tenant, agent_url, state)
        else:
            body = {**_action(kind, f"{state}-{number}", app_id), "reasoning": "Customers keep asking for this."}
            made[sort] = tenant.agent.call("POST", "/api/proposals", body)["id"]
        if state in ("promoted", "rolled-back", "applied", "approved", "rejected"):
            tenant.reviewer.call(
                "POST", f"/api/proposals/{made[sort]}/{'reject' if state == 'rejected' else 'approve'}"
            )
        if state == "rolled-back":
            tenant.reviewer.call("POST", f"/api/proposals/{made[sort]}/rollback")
    return made


def _action(kind: str, name: str, app_id: str) -> dict[str, Any]:
    content = "def total(order):\n    return sum(line.price for line in order.lines)\n" * 8
    if kind == "files":
        return {"kind": "app.file_upsert", "app_id": app_id, "payload": {"files": [{"path": name, "content": content}]}}
    if kind == "script":
        return {"kind": "script.upsert", "payload": {"name": name, "language": "python", "content": content}}
    return {"kind": kind, "payload": {"amount": 20, "order": name}}


def _block(tenant: Tenant, agent_url: str, state: str) -> str:
    name = new_agent(tenant.admin, http_runner(agent_url), 30)
    change = prompt_change(name, template(0 if state == "not-better" else 90))
    made: str = tenant.agent.call("POST", "/v1/proposals", change)["id"]
    path = f"/v1/proposals/{made}"
    if state == "withdrawn":
        tenant.agent.call("POST", f"{path}/withdraw", {"reason": "No longer needed."})
    elif state != "draft":
        tenant.agent.call("POST", f"{path}/evaluate", {"suiteId": name})
        wait_for(lambda: tenant.agent.call("GET", path)["status"] != "evaluating", 120)
        if state not in ("evaluated", "not-better"):
            tenant.agent.call("POST", f"{path}/request")
    return made


def multiply(database_url: str, originals: dict[str, str], size: int, days: float) -> None:
    """Copies the originals until there are `size` proposals, raised evenly over the last `days`."""
    sorts = RARE * RARE_COPIES
    sorts += random.Random(0).choices(list(SHARES), list(SHARES.values()), k=size - len(originals) - len(sorts))
    with psycopg.connect(database_url, autocommit=True) as database:
        database.execute(
            "CREATE TEMP TABLE copies AS SELECT original, n, interval '1 day' * %s * (1 - n::float / %s) AS age "
            "FROM unnest(%s::uuid[]) WITH ORDINALITY AS sorts (original, n)",
            (days, size, [originals[sort] for sort in sorts]),
        )
        # Checking the copies' foreign keys would take longer than the benchmark. The board's triggers stay on.
        database.execute("ALTER TABLE proposals_proposal ENABLE ALWAYS TRIGGER proposals_count_insert")
        database.execute("SET session_replication_role = replica")
        for table, link, ids in _TABLES:
            columns = [column.name for column in database.execute(f"SELECT * FROM {table} LIMIT 0").description or ()]
            values = {name: f"t.{name} - c.age" for name in columns if name.endswith("_at")} | _OWN_VALUES
            values |= {name: f"md5(t.{name}::text || c.n)::uuid" for name in ids}
            database.execute(
                f"INSERT INTO {table} SELECT {', '.join(values.get(name, f't.{name}') for name in columns)} "
                f"FROM copies c JOIN proposals_proposal p ON p.id = c.original JOIN {table} t ON {link} ORDER BY c.n"
            )
