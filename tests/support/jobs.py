from django.utils import timezone

from core.jobs import worker
from core.jobs.queue import STEPS
from core.models import Job


def run_piece(job):
    if claimed := worker.claim(job.pk):
        worker.run(claimed)


def run_jobs(*, pauses=True, most=500):
    """Runs jobs in this thread until none is owed. `pauses=False` leaves those that asked to wait."""
    periodic = [name for name, step in STEPS.items() if step.is_periodic]
    owed = Job.objects.filter(given_up_at=None).exclude(name__in=periodic).order_by("due_at")
    for _ in range(most):
        job = (owed if pauses else owed.filter(due_at__lte=timezone.now())).first()
        if job is None:
            return
        Job.objects.filter(pk=job.pk).update(due_at=timezone.now())
        run_piece(job)
        failed = Job.objects.filter(pk=job.pk, failures__gt=job.failures).first()
        assert failed is None, f"{failed} raised {failed.last_error}"
    raise AssertionError(f"Jobs were still owed after {most} steps: {list(owed)}")
