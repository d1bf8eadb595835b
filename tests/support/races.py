import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connections


def together(*calls):
    """Starts the calls at one instant, each on its own connection, and returns their results."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
