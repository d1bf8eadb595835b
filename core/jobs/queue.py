"""Declaring jobs and asking for them. Declare them in an app's `tasks`, or in a module that it imports."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from core.models import Job, Tenant
from core.tenancy import current_tenant_id, tenant_scope

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Again:
    """What a step returns when there is more to do."""

    after: float = 0


@dataclass(frozen=True)
class Step:
    """One short, repeatable piece of a job. It runs in the job's tenant, outside any transaction."""

    name: str
    run: Callable[[str], Again | None]
    on_give_up: Callable[[str, str], None] | None = None
    is_periodic: bool = False
    gives_way: bool = False

    def __call__(self, key: str) -> Again | None:
        return self.run(key)


STEPS: dict[str, Step] = {}


def job(
    name: str, on_give_up: Callable[[str, str], None] | None = None, *, gives_way: bool = False
) -> Callable[[Callable[[str], Again | None]], Step]:
    """A step that raises is retried with a growing pause; after the last try `on_give_up(key, error)` runs.

    One that `gives_way` ends its piece when other work waits, and so may take every thread of a worker.
    """

    def register(run: Callable[[str], Again | None]) -> Step:
        STEPS[name] = Step(name, run, on_give_up, gives_way=gives_way)
        return STEPS[name]

    return register


def periodic(name: str, every: timedelta) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """Runs a function in each tenant in turn, once per period however many schedulers there are."""

    def register(function: Callable[[], None]) -> Callable[[], None]:
        def run(_: str) -> Again:
            for tenant_id in list(Tenant.objects.values_list("pk", flat=True)):
                try:
                    with tenant_scope(tenant_id):
                        function()
                except Exception:
                    logger.exception("%s failed for tenant %s", name, tenant_id)
            return Again(every.total_seconds())

        STEPS[name] = Step(name, run, is_periodic=True)
        return function

    return register


def enqueue(step: Step, key: object, *, after: float = 0) -> None:
    """Call it inside the transaction that causes the work. Asking twice for one key makes one job."""
    due_at = timezone.now() + timedelta(seconds=after)
    with transaction.atomic():
        row, created = Job.objects.select_for_update().get_or_create(
            name=step.name, key=str(key), defaults={"tenant_id": current_tenant_id(), "due_at": due_at}
        )
        if not created:
            Job.objects.filter(pk=row.pk).update(
                requests=F("requests") + 1, failures=0, given_up_at=None, due_at=due_at
            )
    if not after:
        transaction.on_commit(ring)


def ring() -> None:
    """Tells a worker. When the broker is down nothing is lost: the scheduler rings again."""
    from core.jobs.doorbell import look_for_work

    try:
        look_for_work.apply_async(retry=False)
    except Exception as error:
        logger.warning("The broker did not take a message: %s", error)
