from django.db import transaction
from django.db.models import Model

from audit.services.trail import record
from core.admin import Operator, RecordAdmin, operation
from core.errors import Conflict
from core.jobs import enqueue
from core.jobs.queue import STEPS
from core.models import Job, StoredAnswer


@operation("Retry")
@transaction.atomic
def retry(operator: Operator, job: Job) -> None:
    if not job.failures or job.name not in STEPS:
        raise Conflict("Only a job that has failed, and that this release knows, can be retried.")
    if job.tenant_id:
        record(operator.acting_in(job.tenant_id), "job.retried", job, name=job.name, key=job.key)
    enqueue(STEPS[job.name], job.key)


class JobAdmin(RecordAdmin):
    columns = ("name", "key", "due_at", "failures", "given_up_at")
    list_filter = ("given_up_at",)
    actions = [retry]


class StoredAnswerAdmin(RecordAdmin):
    columns = ("path", "status")
    # The body is a copy of an answer, which may hold text that has been erased since.
    hidden = ("body", "key_digest", "request_digest")
    search_fields = ("path",)


PAGES: dict[type[Model], type[RecordAdmin]] = {Job: JobAdmin, StoredAnswer: StoredAnswerAdmin}
