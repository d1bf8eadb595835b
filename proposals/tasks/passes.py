from datetime import timedelta

from audit.services import trail
from core.jobs import periodic
from proposals.passes.lifecycle import take_step, wake_waiting_pass
from proposals.passes.schedules import fire_due_schedules

__all__ = ["take_step"]

trail.LISTENERS.append(wake_waiting_pass)
periodic("proposals.improvement_schedules", every=timedelta(minutes=1))(fire_due_schedules)
