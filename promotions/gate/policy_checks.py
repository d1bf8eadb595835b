"""The checks that a policy adds."""

from collections.abc import Iterator
from typing import Any

from promotions.gate.facts import Comparison, GateCheck
from promotions.gate.policy import ComparisonRule, EvidenceRule, MetricRule, PolicySpec, ReplayRule

# Scores are quotients of sums, so one that equals its bar on paper can miss it in the last bit.
_ROUNDING = 1e-9


def policy_checks(spec: PolicySpec, comparison: Comparison) -> Iterator[GateCheck]:
    summary = comparison.summary
    if spec.comparison:
        yield from _source(spec.comparison, comparison)
    for rule in spec.metrics or [MetricRule("weightedYesShare")]:
        metric = summary["metrics"][rule.name]
        if spec.evidence:
            yield from _evidence(spec.evidence, rule, metric)
        yield from _metric(rule, metric)
    if spec.replay:
        yield from _replay(spec.replay, summary)
    if spec.only_restricted_classes:
        weights = summary.get("classWeights", "as-recorded")
        yield _equal("classWeights.restrictedOnly", "The weighting of judgments", weights, "restricted-only")


def _source(rule: ComparisonRule, comparison: Comparison) -> Iterator[GateCheck]:
    if rule.max_age_hours is not None:
        yield _at_most(
            "comparison.freshness", "The comparison's age in hours", comparison.age_hours, rule.max_age_hours
        )
    if rule.suite:
        used, wanted = comparison.summary["suite"], rule.suite
        if wanted.version:
            yield _equal(
                "comparison.suite", "The test set", f"{used['id']} {used['version']}", f"{wanted.id} {wanted.version}"
            )
        else:
            yield _equal("comparison.suite", "The test set", used["id"], wanted.id)


def _evidence(needed: EvidenceRule, rule: MetricRule, metric: dict[str, Any]) -> Iterator[GateCheck]:
    bars = [
        ("minCases", "candidate's count of judged cases", "n", needed.min_cases),
        ("minWeight", "candidate's judged weight", "weight", needed.min_weight),
    ]
    if rule.max_drop is not None:
        bars += [
            ("baselineMinCases", "baseline's count of judged cases", "baselineN", needed.min_cases),
            ("baselineMinWeight", "baseline's judged weight", "baselineWeight", needed.min_weight),
        ]
    for name, what, key, least in bars:
        if least is not None:
            yield _at_least(f"evidence.{rule.name}.{name}", f"For {rule.name}, the {what}", metric[key], least)


def _metric(rule: MetricRule, metric: dict[str, Any]) -> Iterator[GateCheck]:
    prefix = f"metric.{rule.name}"
    if rule.k is not None:
        yield _equal(f"{prefix}.k", "The comparison's k", metric.get("k"), rule.k)
    if rule.min_candidate is not None:
        yield _at_least(
            f"{prefix}.minCandidate", f"The candidate's {rule.name}", metric["candidate"], rule.min_candidate
        )
    if rule.max_drop is not None:
        drop = None if metric["delta"] is None else max(0.0, -metric["delta"])
        yield _at_most(f"{prefix}.maxDrop", f"The drop in {rule.name}", drop, rule.max_drop)


def _replay(rule: ReplayRule, summary: dict[str, Any]) -> Iterator[GateCheck]:
    for name, what, key, most in (
        ("maxDiverged", "diverged cases", "diverged", rule.max_diverged),
        ("maxErrors", "cases that ended in an error", "errors", rule.max_errors),
        ("maxRefusedWrites", "refused writes", "refusedWrites", rule.max_refused_writes),
        ("maxStopped", "stopped cases", "stopped", rule.max_stopped),
    ):
        yield _at_most(f"replay.{name}", f"The number of {what}", summary[key], most or 0)


def _at_least(name: str, what: str, value: float | None, bar: float) -> GateCheck:
    passed = value is not None and value + _ROUNDING >= bar
    return GateCheck(name, passed, f"{what} is {_shown(value)}; the policy asks for at least {bar}.", value, bar)


def _at_most(name: str, what: str, value: float | None, bar: float) -> GateCheck:
    passed = value is not None and value - _ROUNDING <= bar
    return GateCheck(name, passed, f"{what} is {_shown(value)}; the policy allows at most {bar}.", value, bar)


def _equal(name: str, what: str, value: float | str | None, wanted: float | str) -> GateCheck:
    return GateCheck(name, value == wanted, f"{what} is {value}; the policy asks for {wanted}.", value, wanted)


def _shown(value: float | None) -> str:
    return "unknown" if value is None else f"{round(value, 4):g}"
