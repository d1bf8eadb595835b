from datetime import timedelta

from core.jobs import periodic
from proposals.passes.lifecycle import take_step
from proposals.passes.schedules import fire_due_schedules

__all__ = ["take_step"]

periodic("proposals.improvement_schedules", every=timedelta(minutes=1))(fire_due_schedules)
