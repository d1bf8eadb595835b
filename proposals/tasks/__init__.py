from proposals.actions import delivery
from proposals.tasks import board, passes

__all__ = ["board", "delivery", "passes"]
