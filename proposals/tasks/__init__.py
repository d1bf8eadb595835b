from proposals.actions import delivery
from proposals.tasks import board

__all__ = ["board", "delivery"]
