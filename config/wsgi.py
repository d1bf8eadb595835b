import os
from collections.abc import Iterable
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_wsgi_application()


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    if environ["REQUEST_METHOD"] != "GET" and not environ.get("CONTENT_LENGTH"):
        # Django takes a body sent in chunks for an empty one.
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body = environ["wsgi.input"].read(limit + 1)
        environ["wsgi.input"], environ["CONTENT_LENGTH"] = BytesIO(body), str(len(body))
    response = _django(environ, start_response)
    if response.streaming:
        return response
    # The server sends a list in one write with its length, and anything else in chunks.
    pieces = list(response)
    response.close()
    return pieces
