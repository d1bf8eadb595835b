"""An improvement pass and its schedule on the wire."""

from datetime import datetime
from uuid import UUID

from accounts.scopes import Scope
from core.shapes import JsonObject, Shape
from evaluations.scoring.inputs import ClassWeights, Objective, Rule
from evaluations.scoring.sampling import Part
from proposals.models import passes as models
from proposals.passes.schedules import new_judgments
from proposals.passes.specs import DraftingModel, PassOptions, Tier


class ImprovementBudget(Shape):
    max_cost_usd: float
    max_candidates: int


class HoldOut(Shape):
    baseline: float | None
    candidate: float | None
    delta: float | None
    spread: float | None
    paired: JsonObject
    confidence: float
    use: int | None


class PassOutcome(Shape):
    kind: str
    proposal_id: UUID | None = None
    reason: str | None = None
    hold_out: HoldOut | None = None
    message: str | None = None


class Refusal(Shape):
    path: str
    message: str


class PassComparison(Shape):
    role: str
    part: Part
    eval_run_id: UUID | None = None
    block_id: str | None = None
    changed: JsonObject | None = None
    score: float | None = None
    cases: int | None = None
    failed: str | None = None
    refused: list[Refusal] = []
    hypothesis: str | None = None


class PassTrigger(Shape):
    trigger_id: UUID
    fire_id: UUID


class PassSettings(Shape, kw_only=True):
    agent_id: str
    scope: Scope
    suite_id: str
    tiers: list[Tier]
    rule: Rule
    objective: Objective
    class_weights: ClassWeights
    budget: ImprovementBudget
    repetitions: int
    model: DraftingModel | None = None
    candidates: int | None = None


class ImprovementPass(PassSettings, kw_only=True):
    id: UUID
    from_version: str
    suite_version: str
    requested_by: str
    status: str
    candidates_evaluated: int
    calls: int
    cost_usd: str
    comparisons: list[PassComparison]
    created_at: datetime
    updated_at: datetime
    cost_note: str | None = None
    outcome: PassOutcome | None = None
    cancel_reason: str | None = None
    trigger: PassTrigger | None = None
    finished_at: datetime | None = None


class ImprovementSchedule(PassSettings, kw_only=True):
    id: UUID
    min_new_judgments: int
    min_hours_between: float
    new_judgments: int
    fired_at: datetime | None = None
    problem: str | None = None


def present_pass(row: models.ImprovementPass) -> ImprovementPass:
    return ImprovementPass(
        **_settings(row.options, row.from_version.agent.name, row.scope, row.suite_version.suite.name),
        id=row.pk,
        from_version=row.from_version.version,
        suite_version=row.suite_version.version,
        requested_by=row.requested_by,
        status=row.status,
        candidates_evaluated=row.candidates_evaluated,
        calls=row.calls,
        cost_usd=f"{row.spent_usd:.8f}".rstrip("0").rstrip("."),
        cost_note=row.cost_note,
        comparisons=_comparisons(row),
        outcome=_outcome(row),
        cancel_reason=(row.reason or None) if row.status == row.Status.CANCELLED else None,
        trigger=PassTrigger(row.schedule_id, row.pk) if row.schedule_id else None,
        created_at=row.created_at,
        updated_at=row.updated_at,
        finished_at=row.finished_at,
    )


def present_schedule(row: models.ImprovementSchedule) -> ImprovementSchedule:
    spec = row.spec
    return ImprovementSchedule(
        **_settings(spec, row.agent.name, spec.scope, spec.suite_id),
        id=row.pk,
        min_new_judgments=spec.min_new_judgments,
        min_hours_between=spec.min_hours_between,
        new_judgments=new_judgments(row),
        fired_at=row.fired_at,
        problem=row.problem or None,
    )


def _settings(options: PassOptions, agent_id: str, scope: Scope, suite_id: str) -> JsonObject:
    return {
        **{name: getattr(options, name) for name in PassOptions.__struct_fields__},
        "agent_id": agent_id,
        "scope": scope,
        "suite_id": suite_id,
        "budget": ImprovementBudget(options.budget.max_cost_usd, options.budget.max_candidates),
        "candidates": options.candidates if options.is_prompt else None,
    }


def _outcome(row: models.ImprovementPass) -> PassOutcome | None:
    if row.outcome is None:
        return None
    if row.outcome == "failed":
        return PassOutcome(row.outcome, message=row.reason)
    outcome = PassOutcome(row.outcome, row.proposal_id, " ".join(filter(None, [row.reason, row.cost_note])))
    if verdict := row.verdict:
        scores = {name: verdict.get(name) for name in ("baseline", "candidate", "delta", "spread")}
        outcome.hold_out = HoldOut(
            **scores, paired=verdict["paired"], confidence=verdict["confidence"], use=row.hold_out_use
        )
    return outcome


def _comparisons(row: models.ImprovementPass) -> list[PassComparison]:
    entrants = list(row.entrants.all())
    comparisons = [
        PassComparison(
            "candidate" if entrant.number else "reference",
            "search",
            entrant.run_id,
            block_id=entrant.block_id if entrant.number else None,
            changed=_changed(entrant),
            score=entrant.score,
            cases=entrant.cases,
            failed=entrant.failed or None,
            refused=[Refusal("/change/content", problem) for problem in entrant.refused],
            hypothesis=entrant.hypothesis or None,
        )
        for entrant in entrants
    ]
    if row.proof and row.proved_number:
        best, score = entrants[row.proved_number], (row.verdict or {}).get("candidate")
        comparisons.append(
            PassComparison(
                "proof",
                "hold-out",
                row.proof.pk,
                block_id=best.block_id,
                changed=_changed(best),
                score=score,
                cases=row.proof.total,
                failed=row.proof.error or None,
            )
        )
    return comparisons


def _changed(entrant: models.PassEntrant) -> JsonObject | None:
    if entrant.number and isinstance(entrant.content, str):
        return {"template": entrant.content}
    return entrant.changed or None
