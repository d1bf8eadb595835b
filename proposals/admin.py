from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from core.admin import Operator, RecordAdmin, operation
from core.errors import Conflict, StaleReview
from promotions.services.approvals import Decision
from proposals.actions import delivery
from proposals.models import Proposal
from proposals.models.actions import Execution
from proposals.models.passes import ImprovementPass
from proposals.passes.lifecycle import cancel_pass
from proposals.services import records, review
from proposals.status import BOARD_STATUSES, ON_BOARD, as_column, board_statuses


def _decide(operator: Operator, row: Proposal, decision: Decision) -> Proposal:
    actor = operator.as_member_of(row.tenant_id)
    proposal = Proposal.objects.find(actor, pk=row.pk)
    if operator.seen != str(proposal.approval_id):
        raise StaleReview("Its request for review has changed since you selected it.")
    review.decide(actor, proposal, decision, operator.note, approval_id=proposal.approval_id)
    return proposal


@operation("Approve", with_note=True)
def approve(operator: Operator, row: Proposal) -> str:
    proposal = _decide(operator, row, "approve")
    if proposal.closed_as:
        raise Conflict(f"Nothing was applied. {proposal.closed_reason}")
    return "Approved and applied." if proposal.applied_at else "Approved."


@operation("Reject", with_note=True)
def reject(operator: Operator, row: Proposal) -> str:
    _decide(operator, row, "reject")
    return "Rejected."


@operation("Retry")
def retry(operator: Operator, execution: Execution) -> None:
    delivery.retry(operator.acting_in(execution.tenant_id), execution.proposal)


@operation("Cancel", with_note=True)
def cancel(operator: Operator, execution: Execution) -> None:
    # It overrules a reviewer, so it takes one.
    actor = operator.as_member_of(execution.tenant_id)
    delivery.cancel(actor, Proposal.objects.find(actor, pk=execution.proposal_id), operator.note)


@operation("Cancel")
def stop(operator: Operator, running: ImprovementPass) -> None:
    cancel_pass(operator.acting_in(running.tenant_id), running)


class StatusFilter(admin.SimpleListFilter):
    title = "status on the board"
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(status, status) for status in BOARD_STATUSES]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Proposal]) -> QuerySet[Proposal]:
        wanted = board_statuses().get(self.value() or "")
        return queryset.filter(ON_BOARD, wanted) if wanted else queryset


@admin.register(Proposal)
class ProposalAdmin(RecordAdmin):
    columns = ("title", "kind", "author_name")
    hidden = ("search_text",)
    list_display = ("board_status",)
    list_filter = (StatusFilter,)
    actions = [approve, reject]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        statuses = {status: ON_BOARD & condition for status, condition in board_statuses().items()}
        rows: QuerySet[Any] = super().get_queryset(request).annotate(status=as_column(statuses))
        return rows

    @admin.display(description="status")
    def board_status(self, row: Any) -> str:
        return str(row.status or "not yet in review")

    def search_text(self, request: HttpRequest, rows: QuerySet[Any], text: str) -> QuerySet[Any]:
        in_content = rows.filter(search_text__contains=records.folded(text))
        return super().search_text(request, rows, text) | in_content

    def seen(self, row: Proposal) -> str:
        return str(row.approval_id)


@admin.register(Execution)
class ExecutionAdmin(RecordAdmin):
    columns = ("proposal__title", "status", "attempts", "error")
    search_fields = ("kind__name", "proposal__title")
    actions = [retry, cancel]


@admin.register(ImprovementPass)
class ImprovementPassAdmin(RecordAdmin):
    columns = ("id", "from_version__agent__name", "status", "requested_by")
    search_fields = ("from_version__agent__name",)
    actions = [stop]
