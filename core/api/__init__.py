"""The HTTP contract, once for all routes."""

from core.api.endpoint import endpoint
from core.api.viewset import ApiViewSet

__all__ = ["ApiViewSet", "endpoint"]
