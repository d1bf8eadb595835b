"""People's verdicts on the items of an output."""

from collections import defaultdict
from collections.abc import Iterable

from django.utils import timezone

from audit.services.trail import record
from core.actors import Actor, Role
from core.errors import BadInput, Forbidden
from core.models import TenantQuerySet
from core.shapes import plain
from core.writes import write
from evaluations.models import JudgeClass, Judgment, Run
from evaluations.scoring.inputs import Correction, JudgedItem, Weights
from evaluations.scoring.items import items_of, locate
from evaluations.services.judge_classes import check_assertable, usable_class
from evaluations.services.runs import find_run
from evaluations.specs import ItemSummary, JudgeReason, JudgmentSpec


def live_judgments() -> TenantQuerySet[Judgment]:
    return Judgment.objects.related("judge_class").filter(unregistered_at=None)


def build_judgment(actor: Actor, run: Run, spec: JudgmentSpec, judge_class: JudgeClass | None = None) -> Judgment:
    """A checked, unsaved judgment. Whoever saves a run's first one also sets the run's `first_judged_at`."""
    if judge_class:
        check_assertable(actor, judge_class, run)
    named, items = spec.item, items_of(run.output)
    item = locate(JudgedItem(named.key, 0, 0, named.pointer, named.rank), run.output, items)
    if item is None:
        keys = ", ".join(known.key[:40] for known in items[:10])
        where = "`item.key`" if named.pointer is None else "`item.pointer`"
        raise BadInput(f"{where} names nothing in the run's output. Its items are: {keys}.", code="item-not-found")
    return Judgment(
        run=run,
        item_key=named.key,
        item=plain(named),
        pointer=item.pointer,
        verdict=spec.verdict,
        reason=spec.reason or "",
        correction=spec.correction,
        judge_class=judge_class,
        restricted=judge_class is not None and judge_class.assertable_by is not None,
        asserted_by=actor.ref,
        participant_id=spec.participant_id or "",
    )


@write(Role.MEMBER)
def record_judgment(actor: Actor, spec: JudgmentSpec) -> Judgment:
    """It replaces the same judge's earlier judgment of that item."""
    run = find_run(actor, spec.run_id)
    judge_class = None if spec.judge_class_id is None else usable_class(actor, spec.judge_class_id)
    judgment = build_judgment(actor, run, spec, judge_class)
    if run.first_judged_at is None:
        run.first_judged_at = judgment.created_at
        run.save()
    live_judgments().filter(
        run=run, item_key=judgment.item_key, asserted_by=actor.ref, participant_id=judgment.participant_id
    ).update(unregistered_at=judgment.created_at, superseded_by=judgment.pk)
    judgment.save(force_insert=True)
    facts = {"runId": run.pk, "verdict": spec.verdict, "judgeClassId": judgment.judge_class_id}
    record(actor, "judgment.recorded", judgment, run.project_id, **facts)
    return judgment


@write(Role.MEMBER)
def unregister_judgment(actor: Actor, judgment_id: str) -> Judgment:
    judgment = live_judgments().select_related("run").find(actor, pk=judgment_id)
    if judgment.asserted_by != actor.ref and not actor.has(Role.REVIEWER):
        raise Forbidden("Removing someone else's judgment needs the reviewer role or a higher one.")
    judgment.unregistered_at = timezone.now()
    judgment.save(update_fields=["unregistered_at"])
    record(actor, "judgment.unregistered", judgment, judgment.run.project_id, runId=judgment.run_id)
    return judgment


def summed(judgments: Iterable[Judgment]) -> list[ItemSummary]:
    """One run's judgments, by item."""
    by_item: defaultdict[str, list[Judgment]] = defaultdict(list)
    for judgment in judgments:
        by_item[judgment.pointer].append(judgment)
    return [_summary(group) for group in by_item.values()]


def corrections_in(judgments: Iterable[Judgment]) -> list[Correction]:
    return [Correction(j.correction, j.pointer, j.restricted) for j in judgments if j.correction is not None]


def _summary(group: list[Judgment]) -> ItemSummary:
    yes, weights = sum(judgment.verdict == "yes" for judgment in group), _weights(group)
    return ItemSummary(
        key=group[0].item_key,
        pointer=group[0].pointer,
        rank=group[0].item.get("rank"),
        yes=yes,
        no=len(group) - yes,
        yes_weight=weights.yes_weight,
        total_weight=weights.total_weight,
        restricted=_weights([judgment for judgment in group if judgment.restricted]),
        reasons=[JudgeReason(j.verdict, j.reason, plain(j.judge_class_id), j.restricted) for j in group if j.reason],
    )


def _weights(group: list[Judgment]) -> Weights:
    weighed = [(j.verdict == "yes", j.judge_class.weight if j.judge_class else 1.0) for j in group]
    return Weights(sum(yes * weight for yes, weight in weighed), sum(weight for _, weight in weighed))
