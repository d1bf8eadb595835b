from django.contrib import admin
from django.urls import URLPattern, URLResolver, path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from core.api.routing import api_urls
from core.discovery import modules_in

urlpatterns: list[URLPattern | URLResolver] = [
    *(pattern for module in modules_in("views") for pattern in getattr(module, "urlpatterns", [])),
    *api_urls(),
    path("openapi.json", SpectacularJSONAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    path("admin/", admin.site.urls),
]
