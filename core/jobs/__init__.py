"""Durable jobs. The database is the truth; the broker only says "look now"."""

from core.jobs.queue import Again, enqueue, job, periodic

__all__ = ["Again", "enqueue", "job", "periodic"]
