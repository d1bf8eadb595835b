"""What some requests need, and the usual flows do not leave behind."""

import json
from typing import Any

from audit.models import Delivery
from evaluations.models import Run
from proposals.models import Proposal
from proposals.models.actions import ActionKind, Execution
from registry.models import Agent, BlockVersion


def add_rare_states(admin: Any, ids: dict[str, Any], bodies: dict[str, Any]) -> dict[str, Any]:
    """Returns their ids."""
    admin.put("/v1/model-judge", bodies["modelJudge.set"], expect=200)
    Delivery.objects.filter(pk=ids["delivery_id"]).update(status=Delivery.Status.FAILED)
    admin.post("/api/action-kinds", {"kind": "sent", "schema": {}, "executor_url": "http://127.0.0.1/"}, expect=201)
    action = admin.post("/api/proposals", {"kind": "sent", "payload": {}, "reasoning": "It is due."}, expect=201)
    Proposal.objects.filter(pk=action["id"]).update(reviewed_at=action["created_at"])
    kind = ActionKind.objects.get(name="sent")
    Execution.objects.create(proposal_id=action["id"], kind=kind, status="failed", error="It answered 500.")
    settings = BlockVersion.objects.get(block__name=ids["block_id"], version="1.0.0").content["values"]
    return {
        "tenant_id": action["workspace_id"],
        "undelivered": action["id"],
        "running_pass": admin.post("/v1/proposals/improve", bodies["proposals.improve"], expect=202)["id"],
        "evaluated_run": Proposal.objects.get(pk=ids["evaluated"]).eval_run_id,
        "recorded_run": Run.objects.latest("created_at").pk,
        "agent": Agent.objects.get(name=ids["agent_id"]).pk,
        "edited_settings": json.dumps(settings | {"skill": 8}),
    }
