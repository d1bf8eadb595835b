"""The one error type. The API, the console and the commands each show it their own way."""

from typing import Any


class PawlError(Exception):
    """A refusal whose message is safe to show to the caller."""

    status = 500
    code = "internal-server-error"

    def __init__(self, message: str, *, code: str | None = None, details: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code
        self.details = details


class BadInput(PawlError):
    status, code = 400, "bad-input"


class Invalid(BadInput):
    """Well-formed input that breaks a rule; `path` is the JSON pointer of the field at fault."""

    code = "validation-failed"

    def __init__(self, path: str, *problems: str) -> None:
        issues = [{"path": path, "message": problem} for problem in problems]
        super().__init__(f"{path}: {'; '.join(problems)}", details={"issues": issues})


class Unauthorized(PawlError):
    status, code = 401, "auth-missing"


class Forbidden(PawlError):
    status, code = 403, "permission-denied"


class NotFound(PawlError):
    status, code = 404, "not-found"

    def __init__(self, what: str) -> None:
        super().__init__(f"No such {what}.", code=f"{what.replace(' ', '-')}-not-found")


class MethodNotAllowed(PawlError):
    status, code = 405, "method-not-allowed"


class Conflict(PawlError):
    status, code = 409, "conflict"


class InvalidTransition(Conflict):
    code = "proposal-invalid-state-transition"


class StaleReview(Conflict):
    code = "promotion-superseded"


class PayloadTooLarge(BadInput):
    status, code = 413, "payload-too-large"


class Inconclusive(PawlError):
    status, code = 422, "inconclusive"


class GateFailed(PawlError):
    status, code = 422, "gate-failed"


class RateLimited(PawlError):
    status, code = 429, "rate-limit-exceeded"


class ProviderUnavailable(PawlError):
    status, code = 503, "provider-unavailable"


class Unavailable(PawlError):
    status, code = 503, "service-unavailable"
