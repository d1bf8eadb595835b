"""The checks that every promotion faces."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from core.actors import Role
from promotions.gate.facts import Comparison, GateCheck, Request, Ruling
from promotions.gate.policy import PolicySpec
from promotions.gate.policy_checks import policy_checks


def rule_on(request: Request, own: PolicySpec | None, followers: Mapping[str, PolicySpec]) -> Ruling:
    """`own` is the scope's policy. `followers` are those, by id, of narrower scopes that would move with it."""
    specs = [own or PolicySpec(), *followers.values()]
    checks = list(_base_checks(request))
    comparison = request.comparison
    if request.without_evidence:
        checks.append(GateCheck("withoutEvidence", True, "An admin asked for this without evidence."))
    elif not any(spec.reads_comparison() for spec in specs):
        checks.append(GateCheck("verdict", True, "The policy waives the verdict."))
    elif comparison is None:
        checks.append(GateCheck("comparison.required", False, "This needs a comparison with the live version."))
    elif comparison.status != "completed":
        message = f"The comparison is {comparison.status}, and must be completed."
        checks.append(GateCheck("comparison.status", False, message, comparison.status, "completed"))
    else:
        checks += _comparison_checks(request, comparison, all(spec.waives("verdict") for spec in specs))
        checks += policy_checks(specs[0], comparison)
        for name, spec in followers.items():
            checks += [
                replace(check, message=f"{check.message} Policy {name} guards a scope that follows this one.")
                for check in policy_checks(spec, comparison)
            ]
    roles = [_approver(spec) for spec in specs if request.without_evidence or not spec.waives("approval")]
    return Ruling(checks, max(roles, key=lambda role: role.rank, default=None))


def _approver(spec: PolicySpec) -> Role:
    return Role.from_wire(spec.approvals.role or "senior") if spec.approvals else Role.REVIEWER


def _base_checks(request: Request) -> Iterator[GateCheck]:
    base, live = request.built_on, request.live_version
    if base == live:
        yield GateCheck("builtOnLive", True, f"The change is built on {live}, which is live here.", base, live)
    elif base is not None:
        message = f"The change is built on {base}, but {live} is live here and would be undone. Propose it from {live}."
        yield GateCheck("builtOnLive", False, message, base, live)


def _comparison_checks(request: Request, comparison: Comparison, waived: bool) -> Iterator[GateCheck]:
    yield GateCheck("comparison.status", True, "The comparison is completed.", "completed", "completed")
    if comparison.cases_removed:
        yield GateCheck("comparison.cases", False, "The comparison's cases are no longer kept. Evaluate again.")
    if comparison.summary["candidate"].get("overrides"):
        yield GateCheck("sameContents", False, "The comparison ran trial content, not a published version.")
    else:
        ran, wanted = comparison.candidate, request.version
        message = f"The comparison ran {ran}; {wanted} is to go live."
        yield GateCheck("sameContents", ran == wanted, message, ran, wanted)
    against, live = comparison.current, request.live_version
    yield GateCheck(
        "baselineIsLive", against == live, f"It was compared with {against}; {live} is live.", against, live
    )
    if (comparison.summary.get("sample") or {}).get("part") == "search":
        yield GateCheck("comparison.sample", False, "The comparison ran on the search part, which proves nothing.")
    reason = f"The policy waives the verdict. {comparison.reason}" if waived else comparison.reason
    yield GateCheck("verdict", waived or comparison.passed, reason)
