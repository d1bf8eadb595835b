"""A content security policy for the pages that libraries draw: the admin, and the API's reference."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

from accounts.views.pages import CONTENT_SECURITY_POLICY

# They need inline styles and images. Scripts are as restricted as in the console.
POLICY = f"{CONTENT_SECURITY_POLICY}; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
Respond = Callable[[HttpRequest], HttpResponseBase]


def policy_middleware(get_response: Respond) -> Respond:
    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    return respond
