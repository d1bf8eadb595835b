"""Log lines as JSON, each with the request and the tenant that it belongs to."""

import json
import logging
from datetime import UTC, datetime

from core.request_ids import current_request_id
from core.tenancy import current_tenant_id


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
            "requestId": current_request_id(),
            "tenantId": current_tenant_id(),
            "exception": self.formatException(record.exc_info) if record.exc_info else None,
            **getattr(record, "fields", {}),
        }
        return json.dumps({name: value for name, value in line.items() if value not in (None, "")}, default=str)
