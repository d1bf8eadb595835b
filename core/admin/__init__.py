"""The operators' admin. It edits no row: every change is an operation that calls a service."""

from core.admin.operations import Operator, operation
from core.admin.records import RecordAdmin

__all__ = ["Operator", "RecordAdmin", "operation"]
