"""A request for every route, filter, console page and admin list in the URL table."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from benchmarks.wide import inputs
from benchmarks.wide.forms import form_for
from benchmarks.wide.seeding import LARGE_VERSION, Seeded
from config.urls import urlpatterns
from core.api.endpoint import Endpoint
from core.api.routing import endpoints
from core.jobs.queue import STEPS, Step
from core.models import Tenant
from core.tenancy import tenant_scope
from evaluations.services.jobs import score_again
from memory.models import MemoryVersion
from tests.support.cast import Api
from tests.test_page_access import ID_AFTER


@dataclass(frozen=True)
class Request:
    name: str
    send: Callable[[], Any]
    tries: int = 3

    def status(self) -> int:
        response = self.send()
        for _ in response.streaming_content if response.streaming else ():
            pass
        return int(response.status_code)


def every_request(seeded: Seeded) -> Iterator[Request]:
    now = timezone.now()
    days = {"yesterday": now - timedelta(days=1), "long_ago": now - timedelta(days=80)}
    ids = seeded.ids | {name: f"{moment:%Y-%m-%d}" for name, moment in days.items()}
    ids |= {"nobody": "00000000-0000-4000-8000-000000000000"}
    search = partial(Api(seeded.tokens["admin"]).post, "/v1/memory/search", seeded.bodies["memory.search"])
    yield Request("a process's first search", search, tries=1)
    oldest = MemoryVersion.unscoped.earliest("created_at").pk
    for part in ("explain", "reads"):
        ask = partial(Api(seeded.tokens["admin"]).get, f"/v1/memory/{oldest}/{part}")
        yield Request(f"GET /v1/memory/<the oldest>/{part}", ask)
    for _, endpoint in endpoints():
        yield from _to_route(endpoint, seeded, ids)
    browser = Client()
    browser.force_login(User.objects.get(pk=ids["admin_user"]), "django.contrib.auth.backends.ModelBackend")
    yield from _to_pages(browser, ids)
    for model in admin.site._registry:
        path = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for query in ("", "?q=absent"):
            yield Request(f"GET {path}{query}", partial(browser.get, path + query.format(**ids)))


def every_job(seeded: Seeded) -> Iterator[Request]:
    """The periodic jobs, and scoring the large comparison."""

    def rescore() -> HttpResponse:
        started = Api(seeded.tokens["admin"]).post(f"/v1/eval-runs/{seeded.ids['run_id']}/rescore", expect=201)
        return run(score_again, started["runId"])

    def run(step: Step, key: str = "") -> HttpResponse:
        with tenant_scope(Tenant.objects.get(slug=seeded.tenant).pk):
            step(key)
        return HttpResponse()

    autodiscover_modules("tasks")
    yield from (Request(f"job {name}", partial(run, step)) for name, step in STEPS.items() if step.is_periodic)
    yield Request(f"job {score_again.name}", rescore)


def _to_route(endpoint: Endpoint, seeded: Seeded, ids: dict[str, Any]) -> Iterator[Request]:
    name = endpoint.name
    parts = ids | {"version": LARGE_VERSION} if name.startswith("evalSuites.") else ids.copy()
    parts |= {"proposal_id": ids["action_id"]} if name.startswith("actions.") else {}
    parts |= {
        part: ids[inputs.TARGETS[name]] for part in re.findall(r"\{(\w+)", endpoint.path) if name in inputs.TARGETS
    }
    path, body = endpoint.path.format(**parts), (seeded.bodies | inputs.bodies(ids)).get(name)
    send = partial(Api(seeded.tokens["admin"]).send, endpoint.method, path, body, key="once")
    usual = {"scopeKind": "tenant"} if name == "agents.gatePolicy.resolve" else {}
    yield Request(f"{endpoint.method} {endpoint.path}", partial(send, **usual))
    for query in [*_filters(endpoint), *inputs.QUERIES.get(endpoint.path, ())] if endpoint.method == "GET" else ():
        yield Request(f"GET {endpoint.path}?{query}", partial(send, **dict(parse_qsl(query.format(**ids)))))
    if name.endswith(".list"):
        yield Request(f"GET {endpoint.path}, limited to a project", partial(Api(seeded.tokens["limited"]).get, path))


def _filters(endpoint: Endpoint) -> Iterator[str]:
    """A filter that is new fails here until `inputs` has values for it."""
    for name, declared in endpoint.filters.base_filters.items() if endpoint.filters else ():
        if choices := declared.extra.get("choices"):
            yield from (urlencode({name: value}) for value, _ in choices)
        elif name == "scopeId":
            yield from (f"scopeKind=project&scopeId={{{project}}}" for project in ("project_id", "nobody"))
        else:
            yield from (f"{name}={value}" for value in inputs.FILTER_VALUES[name].split())


def _to_pages(browser: Client, ids: dict[str, Any]) -> Iterator[Request]:
    after = {segment: ids[name] for segment, name in (ID_AFTER | inputs.ID_AFTER).items()} | {"add": "slack"}

    def post(path: str, route: str) -> Any:
        return browser.post(path, form_for(route, ids))

    for pattern in urlpatterns:
        route = f"/{pattern.pattern}"
        if route.startswith(("/v1/", "/api/", "/welcome/", "/sign-", "/admin/", "/ready", "/metrics")):
            continue
        filled = route.replace("<str:version>", LARGE_VERSION).replace("<str:number>", "1.0.0")
        own = re.sub(r"<[\w:]+>", str(ids[inputs.TARGETS[route]]), filled) if route in inputs.TARGETS else filled
        path = re.sub(r"([\w-]+)/<[\w:]+>", lambda part: f"{part[1]}/{after[part[1]]}", own)
        methods = getattr(getattr(pattern, "callback", None), "methods", ["GET"])
        for query in ["", *(f"?{query}" for query in inputs.QUERIES.get(route, ()))] if "GET" in methods else ():
            yield Request(f"GET {route}{query}", partial(browser.get, path + query.format(**ids)))
        if "POST" in methods:
            yield Request(f"POST {route}", partial(post, path, route))
    yield Request("GET /proposals/<a memory>", partial(browser.get, f"/proposals/{ids['evaluated_memory']}"))
    yield Request("GET /proposals/<an action>", partial(browser.get, f"/proposals/{ids['action_id']}"))
    scraper = {"authorization": f"Bearer {settings.PAWL_METRICS_TOKEN}"}
    yield Request("GET /metrics", partial(browser.get, "/metrics", headers=scraper))
    yield Request("GET /admin/", partial(browser.get, "/admin/"))
