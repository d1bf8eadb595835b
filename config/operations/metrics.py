"""Prometheus metrics. Requests are counted in files that a host's web processes share; the rest is in the database."""

import os
from collections.abc import Iterator
from functools import cache
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from django.db.models import Count, Min, Sum
from django.utils import timezone

from audit.models import Delivery
from config.operations.readiness import worker_silence
from core.jobs.worker import claimable
from core.models import Job, Tenant

if TYPE_CHECKING:
    from prometheus_client import Histogram, Metric

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"


@cache
def _folder_for_this_start() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="pawl-metrics-")


@cache
def request_seconds() -> "Histogram":
    # `pawl serve` gets here before it forks. The library reads the variable when it is first imported.
    if SHARED_FOLDER not in os.environ:
        os.environ[SHARED_FOLDER] = _folder_for_this_start().name
    from prometheus_client import Histogram

    return Histogram(
        "pawl_http_request_duration_seconds",
        "Time to answer a request.",
        ["method", "route", "status"],
        registry=None,
        buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10),
    )


class _DatabaseCollector:
    def collect(self) -> Iterator["Metric"]:
        from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

        due = claimable().aggregate(count=Count("pk"), oldest=Min("due_at"))
        waited = (timezone.now() - due["oldest"]).total_seconds() if due["oldest"] else 0
        silence = worker_silence()
        gauges = {
            "jobs_waiting": ("Jobs that are due and that no worker holds.", due["count"]),
            "oldest_job_wait_seconds": ("How long the oldest of them has waited.", waited),
            "jobs_given_up": ("Jobs that kept failing.", Job.objects.exclude(given_up_at=None).count()),
            "worker_silence_seconds": (
                "Time since a worker last ran the heartbeat.",
                float("inf") if silence is None else silence.total_seconds(),
            ),
        }
        for name, (description, value) in gauges.items():
            yield GaugeMetricFamily(f"pawl_{name}", description, value)
        deliveries = GaugeMetricFamily("pawl_notifications", "Messages in the delivery log.", labels=["status"])
        counts = dict(Delivery.unscoped.values_list("status").annotate(Count("pk")))
        for status in Delivery.Status.values:
            deliveries.add_metric([status], counts.get(status, 0))
        yield deliveries
        events = Tenant.objects.aggregate(total=Sum("audit_seq", default=0))["total"]
        yield CounterMetricFamily("pawl_audit_events", "Audited changes.", events)


def exposition() -> bytes:
    request_seconds()
    from prometheus_client import CollectorRegistry, generate_latest
    from prometheus_client.multiprocess import MultiProcessCollector

    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    registry.register(_DatabaseCollector())
    return generate_latest(registry)
