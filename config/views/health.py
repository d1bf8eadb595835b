from django.http import HttpRequest, HttpResponse
from django.urls import path

from core.api.answers import json_answer


def health(request: HttpRequest) -> HttpResponse:
    return json_answer(b'{"ok":true}')


urlpatterns = [path("health", health, name="health")]
