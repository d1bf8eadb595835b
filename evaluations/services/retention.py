"""Removing old replays, and the per-case rows of comparisons that nothing rests on."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import ForeignObjectRel, Q, QuerySet
from django.utils import timezone

from evaluations.models import CaseAnswers, CaseResult, EvalRun, Lane, Lease, Replay

KEEP_REPLAYS = timedelta(days=30)
KEEP_CASE_ROWS = timedelta(days=90)
BATCH = 5000


def remove_expired() -> None:
    now = timezone.now()
    Lease.objects.filter(expires_at__lt=now - timedelta(hours=1)).delete()
    _delete_in_batches(Replay.objects.filter(created_at__lt=now - KEEP_REPLAYS))
    runs = EvalRun.objects.filter(kind=EvalRun.JUDGED, cases_removed=False)
    kept = runs.filter(Q(completed_at=None) | Q(completed_at__gte=now - KEEP_CASE_ROWS) | _is_cited())
    sources = kept.exclude(replayed_by=None).values("replayed_by")
    for run_id in list(runs.exclude(pk__in=kept).exclude(pk__in=sources).values_list("pk", flat=True)):
        with transaction.atomic():
            runs.filter(pk=run_id).update(cases_removed=True)
            for model in (CaseResult, CaseAnswers, Lane):
                model.objects.filter(run_id=run_id).delete()


def _is_cited() -> Q:
    """Whether a row of a higher app, such as a proposal, an approval or a promotion, refers to the run."""
    cited = Q(pk__in=[])
    for relation in EvalRun._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.field.model._meta.app_label != "evaluations":
            column, citing = relation.field.name, relation.field.model._base_manager
            cited |= Q(pk__in=citing.exclude(**{column: None}).values(column))
    return cited


def _delete_in_batches(rows: QuerySet[Any]) -> None:
    while rows.model.unscoped.filter(pk__in=list(rows.values_list("pk", flat=True)[:BATCH])).delete()[0]:
        pass
