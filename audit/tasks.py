from datetime import timedelta

from audit.services import outbox
from core.jobs import periodic

periodic("audit.forget_old_deliveries", every=timedelta(hours=6))(outbox.forget_old_deliveries)
