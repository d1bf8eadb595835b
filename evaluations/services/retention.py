"""Removing old replays and unjudged runs, and the per-case rows of comparisons that nothing rests on."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, ForeignObjectRel, OuterRef, Q
from django.utils import timezone

from core.tenancy import current_tenant_id
from core.writes import locked, remove_in_pieces, taking_turns
from evaluations.models import CaseAnswers, CaseResult, EvalRun, Lane, Lease, Replay, Run

KEEP_REPLAYS = timedelta(days=30)
KEEP_CASE_ROWS = timedelta(days=90)


def remove_expired() -> None:
    now = timezone.now()
    Lease.objects.filter(expires_at__lt=now - timedelta(hours=1)).delete()
    remove_in_pieces(Replay.objects.filter(created_at__lt=now - KEEP_REPLAYS))
    if days := settings.PAWL_UNJUDGED_RUN_DAYS:
        remove_in_pieces(Run.objects.filter(created_at__lt=now - timedelta(days=days), first_judged_at=None))
    _give_up_old_cases()
    # Results first, since they are shown with their answers.
    for model in (CaseResult, CaseAnswers, Lane):
        has_rows = Exists(model.unscoped.filter(run=OuterRef("pk")))
        left = EvalRun.objects.filter(has_rows, kind=EvalRun.JUDGED, cases_removed=True)
        for run_id in taking_turns(list(left.values_list("pk", flat=True))):
            remove_in_pieces(model.unscoped.filter(run_id=run_id))


def _give_up_old_cases() -> None:
    runs, tenant_id = EvalRun.objects.filter(kind=EvalRun.JUDGED, cases_removed=False), current_tenant_id()
    kept = runs.filter(Q(completed_at=None) | Q(completed_at__gte=timezone.now() - KEEP_CASE_ROWS) | _is_cited())
    sources = kept.exclude(replayed_by=None).values("replayed_by")
    old = runs.exclude(pk__in=kept).exclude(pk__in=sources)
    if tenant_id and old.exists():
        # Asked again under the lock, as a promotion may have cited one since. From here on none can.
        with locked(tenant_id):
            old.update(cases_removed=True)


def _is_cited() -> Q:
    """Whether a row of a higher app, such as a proposal, an approval or a promotion, refers to the run."""
    cited = Q(pk__in=[])
    for relation in EvalRun._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.field.model._meta.app_label != "evaluations":
            column, citing = relation.field.name, relation.field.model._base_manager
            cited |= Q(pk__in=citing.exclude(**{column: None}).values(column))
    return cited
