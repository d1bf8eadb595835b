from config.operations.readiness import HEARTBEAT, HEARTBEAT_EVERY
from core.jobs import periodic


@periodic(HEARTBEAT, every=HEARTBEAT_EVERY)
def heartbeat() -> None:
    """That a worker ran this is all that readiness needs to know."""
