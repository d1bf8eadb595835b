from django.contrib import admin

from core.admin import Operator, RecordAdmin, operation
from evaluations.models import EvalRun, Judgment, Run, SuiteVersion
from evaluations.services import comparisons


@operation("Cancel")
def cancel(operator: Operator, run: EvalRun) -> None:
    comparisons.cancel(operator.acting_in(run.tenant_id), run)


@operation("Retry")
def retry(operator: Operator, run: EvalRun) -> None:
    comparisons.resume(operator.acting_in(run.tenant_id), run)


@admin.register(EvalRun)
class EvalRunAdmin(RecordAdmin):
    columns = ("id", "kind", "agent__name", "status", "done", "total", "passed")
    search_fields = ("agent__name",)
    actions = [cancel, retry]


@admin.register(Run)
class RunAdmin(RecordAdmin):
    columns = ("id", "agent__name", "agent_version", "cost_usd")
    search_fields = ("agent__name",)


@admin.register(Judgment)
class JudgmentAdmin(RecordAdmin):
    columns = ("id", "item_key", "verdict", "asserted_by")


@admin.register(SuiteVersion)
class SuiteVersionAdmin(RecordAdmin):
    columns = ("suite__name", "version", "case_count", "author")
    search_fields = ("suite__name",)
