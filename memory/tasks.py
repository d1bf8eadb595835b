from datetime import timedelta

from core.jobs import periodic
from memory.services.advancing import screen_on_arrival
from memory.services.evaluating import run_evaluation
from memory.services.history import record_expiries
from memory.services.receipts import remove_old_receipts

__all__ = ["run_evaluation", "screen_on_arrival"]

periodic("memory.record_expiries", every=timedelta(minutes=1))(record_expiries)
periodic("memory.remove_old_receipts", every=timedelta(hours=1))(remove_old_receipts)
