class PawlError(Exception):
    """Pawl refused a request, or the client could not make it. `status` is None when no answer came."""

    def __init__(
        self, message: str, *, status: int | None = None, code: str | None = None, request_id: str | None = None
    ) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.request_id = request_id


class Unavailable(PawlError):
    """Pawl is unreachable, overloaded or failing. The same request may work later."""


class WaitTimeout(PawlError, TimeoutError):
    """What was awaited had not happened by the deadline. It carries on at the server."""


class RenderError(PawlError):
    """The prompt could not be rendered from this input."""
