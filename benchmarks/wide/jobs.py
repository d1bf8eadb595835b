"""The timings whose job grows with the tenant, by what it grows with. Any other should cost the same at each size."""

import re

BULK = "pawl (verify_|export_audit|backup|restore)|/audit/(bundle|state|export)"
_GROWS_WITH = {
    "the trail or the database": BULK,
    "the test set or the file": r"import_cases|import_runs|export|improve$|POST /improvement/new|score_again"
    r"|eval-runs/.run_id.$|GET /evaluations/<",
    "the text that is searched": r"\?q=|/erase|<the oldest>",
    "the memories to index or check": "first search|reembed",
    "the pins, files or choices in the answer": r"GET /v1/agents(/.agent_id.(/live-versions)?)?([?,]|$)|/files$"
    r"|/policies/(new|<)|/improvement/(schedules/)?new|/edit/|GET /test-sets/from|/memory/(new|<uuid:pk>/settings)",
    "the rows that are counted": r"overview|needs_me|GET /(agents|memory)/$|/metrics",
    "the rows that are removed": r"^job .*(forget|remove)|^DELETE /v1/notification-channels",
    "the versions that a range chooses from": "POST /v1/agents$",
}


def grows_with(name: str) -> str:
    return next((job for job, pattern in _GROWS_WITH.items() if re.search(pattern, name)), "")
