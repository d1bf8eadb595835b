from promotions.models.approval import Approval
from promotions.models.live import LivePin, Promotion
from promotions.models.policy import GatePolicy, GatePolicyVersion

__all__ = ["Approval", "GatePolicy", "GatePolicyVersion", "LivePin", "Promotion"]
