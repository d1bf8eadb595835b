"""What the requests send, beyond what the tests' world does. A name in braces is one of the seeded ids."""

import base64
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from proposals.views.inbox import ORDERS, STANDINGS, TABS

# For each filter, a value that most rows have and one that few or none have.
FILTER_VALUES = {
    **dict.fromkeys(["scopeKind", "segment", "flowId"], ""),
    **dict.fromkeys(["name", "nameContains", "actor", "participantId", "kind"], "absent"),
    **dict.fromkeys(["since", "until", "from", "to", "createdAfter"], "{yesterday}T00:00:00Z {long_ago}T00:00:00Z"),
    **dict.fromkeys(["orgId", "projectId", "runId", "judgeClassId"], "{nobody}"),
    "action": "proposal.decided absent",
    "subjectType": "proposal absent",
    "subjectId": "{proposal_id}",
    "channelId": "{channel_id}",
    "agentId": "{agent_id} other",
    "agentVersion": "1.0.0 9.0.0",
    "suiteId": "{suite_id} other",
    "awaitsJudgment": "true false",
    "namespaceId": "{namespace_id} {nobody}",
    "stableKey": "office",
    "candidateId": "{candidate_id}",
    "lineageId": "{lineage_id}",
}
_CASES = ["cases=broken", "cases=same", "cases=same&page=20"]
QUERIES = {
    "/api/proposals/board": [
        *(f"status={status}" for status in TABS),
        *(f"sort={sort}" for sort in ("kind", "status", "reviewed_at", "applied_at")),
        *("kind=refund", "source=task-7", "needs_me=true", "q=absent", "q=helps", "offset=100"),
    ],
    "/v1/agents/{agent_id}/live": ["projectId={project_id}&segment=company:company-3"],
    "/": [*(f"status={tab}" for tab in TABS), *(f"status=all&order={name}" for name in ORDERS), "needs_me=1"],
    "/proposals/": [*(f"status={name}" for name in STANDINGS), "agent={agent_id}", "agent=other", "mine=1", "q=absent"],
    "/audit/": [
        "action=proposal",
        "action=absent",
        "who=absent",
        "subject=absent",
        "since={yesterday}",
        "until={long_ago}",
    ],
    "/memory/<uuid:pk>": ["tab=candidates", "tab=history", "tab=scenarios"],
    "/evaluations/<uuid:pk>": _CASES,
    "/test-sets/<str:name>/": ["page=2"],
}
# The seeded id that a write is sent to, where the world's is in a state that refuses it.
TARGETS = {
    "evalRuns.cancel": "running",
    "evalRuns.resume": "cancelled_run",
    "proposals.evaluate": "draft",
    "proposals.rescore": "evaluated",
    "proposals.request": "evaluated",
    "proposals.withdraw": "draft",
    "proposals.rollback": "promoted",
    "board.rollback": "promoted",
    "actions.reportApplied": "approved_action",
    "candidates.screen": "proposed_memory",
    "candidates.evaluate": "screened_memory",
    "candidates.review": "evaluated_memory",
    "candidates.promote": "approved_memory",
    "candidates.withdraw": "proposed_memory",
    "candidates.release": "quarantined_memory",
    "/evaluations/<uuid:pk>/cancel": "running",
    "/evaluations/<uuid:pk>/resume": "cancelled_run",
    "/proposals/<uuid:pk>/evaluate": "draft",
    "/proposals/<uuid:pk>/rescore": "evaluated",
    "/proposals/<uuid:pk>/request": "evaluated",
    "/proposals/<uuid:pk>/roll-back": "promoted",
    "/proposals/<uuid:pk>/withdraw": "draft",
    "/memory/versions/<uuid:pk>": "memory_id",
    "/memory/candidates/<uuid:pk>/step": "approved_memory",
    "/judging/<uuid:run_id>/rescore": "evaluated_run",
    **dict.fromkeys(["improvementPasses.cancel", "/improvement/<uuid:pk>/cancel"], "running_pass"),
    **dict.fromkeys(["actions.delivery", "actions.retry", "actions.cancel"], "undelivered"),
    **dict.fromkeys(["/proposals/<uuid:pk>/delivery/retry/", "/proposals/<uuid:pk>/delivery/cancel/"], "undelivered"),
}
ID_AFTER = {
    "members": "member",
    "tokens": "token",
    "pins": "pin",
    "schedules": "schedule",
    "files": "file",
    "runs": "agent_id",
}


def bodies(ids: dict[str, Any]) -> dict[str, Any]:
    why, scope = {"reason": "A benchmark."}, {"scope": ids["promoted_scope"]}
    key = Ed25519PrivateKey.generate().public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    version = {"version": "1.0.1", "scope": {"kind": "tenant"}, **why}
    return {
        **{name: {"name": "New", "slug": "new"} for name in ("orgs.create", "projects.create")},
        **{name: {"name": "new"} for name in ("apps.create", "namespaces.create", "notifications.channels.update")},
        **dict.fromkeys(["agents.live.rollback", "agents.live.unpin"], scope),
        **dict.fromkeys(["agents.promotions.create", "agents.promotions.check"], version),
        "notifications.channels.create": {"name": "new", "kind": "slack", "url": "http://127.0.0.1/"},
        "agents.publish": {
            "id": ids["agent_id"],
            "version": "2.0.0",
            "name": "New",
            "instructions": "Help.",
            "settings": [{"id": ids["block_id"], "version": "^1.0.0"}],
        },
        "blocks.publish": {"id": "new", "version": "1.0.0", "kind": "prompt", "content": {"template": "Help."}},
        "providers.create": {"id": "new", "kind": "openai"},
        "judgeClasses.create": {"name": "new", "scope": {"kind": "tenant"}, "weight": 1},
        "judgeClasses.update": {"weight": 2},
        "actionKinds.create": {"kind": "new", "schema": {"type": "object"}},
        "sourceKeys.register": {"identity": "new", "keyId": "1", "publicKey": base64.b64encode(key).decode()},
        "candidates.review": {"evaluationRunId": ids["memory_evaluation"], "decision": "approved", **why},
        "candidates.promote": {"reviewId": ids["review"], **why},
        "lineages.rollback": {"targetVersionId": ids["older_memory"], **why},
    }
