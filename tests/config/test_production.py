"""A real server with the settings of docs/operations.md."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import pytest
import time_machine
from django.test import RequestFactory
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from config.operations import readiness
from config.operations.proxy import client_address
from core.jobs import scheduler
from core.models import Job
from tests.support.jobs import run_piece
from tests.support.server import Server, private_database, wait_for

PROXIED = {"Host": "pawl.example.com", "X-Forwarded-Proto": "https"}


@pytest.fixture(scope="module")
def production(tmp_path_factory):
    environment = {
        "PAWL_PUBLIC_URL": "https://pawl.example.com",
        "PAWL_LOG_FORMAT": "json",
        "PAWL_LOG_LEVEL": "INFO",
        "PAWL_METRICS_TOKEN": "scrape",
    }
    with private_database() as url:
        server = Server(tmp_path_factory.mktemp("production"), url, **environment).start()
        with httpx.Client(base_url=server.url, headers={"Connection": "close"}) as server.http:
            yield server
        server.stop()


def test_the_deployment_checks_find_nothing(production):
    assert "no issues (0 silenced)" in production.pawl("check", "--deploy", "--fail-level", "WARNING").stdout


def test_behind_the_proxy_cookies_are_secure_and_plain_http_is_sent_there(production):
    page = production.http.get("/sign-in/", headers=PROXIED)
    assert "Secure" in page.headers["Set-Cookie"]
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert production.http.get("/sign-in/").headers["Location"] == "https://pawl.example.com/sign-in/"


@pytest.mark.parametrize(("forwarded", "address"), [("192.0.2.1, 192.0.2.2", "192.0.2.2"), ("junk", "127.0.0.1")])
def test_only_the_proxys_own_entry_names_the_client(forwarded, address):
    assert client_address(RequestFactory().get("/", headers={"X-Forwarded-For": forwarded})) == address


def test_it_becomes_ready_once_a_job_has_gone_through_the_broker(production):
    wait_for(lambda: production.http.get("/ready").status_code == 200)
    assert production.http.get("/ready").json()["checks"] == {"database": True, "broker": True, "worker": True}


def test_a_log_line_is_json_with_the_request_id_and_without_the_path(production):
    production.http.get("/v1/blocks/private-name", headers={"X-Request-Id": "trace-1"})
    [line] = [json.loads(line) for line in production.log.read_text().splitlines() if "trace-1" in line]
    assert (line["requestId"], line["status"], line["route"]) == ("trace-1", 401, "/v1/blocks/<str:block_id>")
    assert "private-name" not in production.log.read_text()


def test_metrics_add_up_over_all_web_processes(production):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(production.http.get, ["/v1/blocks"] * 40))
    for _ in range(4):
        page = production.http.get("/metrics", headers={"Authorization": "Bearer scrape"}).text
        samples = [sample for family in text_string_to_metric_families(page) for sample in family.samples]
        counts = [
            each.value for each in samples if each.name.endswith("_count") and each.labels["route"] == "/v1/blocks"
        ]
        assert counts == [40]
    assert {"pawl_jobs_waiting", "pawl_worker_silence_seconds"} <= {sample.name for sample in samples}


def test_metrics_are_closed_without_the_token_and_when_none_is_set(production, client):
    assert production.http.get("/metrics", headers={"Authorization": "Bearer guess"}).status_code == 401
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 401


def test_a_worker_that_never_came_or_went_silent_is_not_ready(db):
    scheduler.plan_periodic_jobs()
    assert not readiness.checks()["worker"]
    run_piece(Job.objects.get(name=readiness.HEARTBEAT))
    assert readiness.checks()["worker"]
    with time_machine.travel(timezone.now() + timedelta(seconds=61)):
        assert not readiness.checks()["worker"]


def test_a_broker_that_refuses_connections_is_named(db, client, settings):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings.CELERY_BROKER_URL = f"redis://127.0.0.1:{closed.getsockname()[1]}"
        answer = client.get("/ready")
    assert (answer.status_code, answer.json()["checks"]) == (503, {"database": True, "broker": False, "worker": False})


def test_a_database_that_cannot_be_read_is_named(client):
    # Without the `db` fixture, every query raises.
    assert client.get("/ready").json()["checks"]["database"] is False
