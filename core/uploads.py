"""Django stores a file of any size before a view, or the sign-in check, gets to see the request."""

from typing import Any

from django.core.files.uploadhandler import FileUploadHandler, StopUpload
from django.http import HttpRequest

MAX_UPLOAD_MEGABYTES = 20


def is_too_large(request: HttpRequest) -> bool:
    length = request.META.get("CONTENT_LENGTH") or ""
    return length.isdecimal() and int(length) > MAX_UPLOAD_MEGABYTES * 2**20


class LimitedUploads(FileUploadHandler):
    """First among the upload handlers, it drops the files of a request that is too large."""

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        if self.request and is_too_large(self.request):
            raise StopUpload

    def receive_data_chunk(self, raw_data: bytes, start: int) -> bytes:
        return raw_data

    def file_complete(self, file_size: int) -> None:
        return None
