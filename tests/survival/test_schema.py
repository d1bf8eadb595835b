"""Generated requests, valid and not, to every operation: no 500, no answer outside the schema, and no job that fails.

PAWL_TEST_EXAMPLES sets how many of each sort go to each operation.
"""

import json
import os
import socket
from pprint import pformat

import pytest
from django.db import connection

from core.outbound import Outbound, Reply
from memory.retrieval.embedder import load_embedder
from tests.support.cast import Api
from tests.support.release import answer
from tests.survival.fuzzing import tour
from tests.survival.fuzzing.fuzzer import Fuzzer

EXAMPLES = int(os.environ.get("PAWL_TEST_EXAMPLES", "2"))


@pytest.fixture
def no_network(monkeypatch):
    """Generated requests name made-up hosts. Calls are answered here, and nothing can be looked up or dialled."""
    load_embedder()
    attempts = []

    async def post(self, url, body, headers, timeout=None):
        if url == tour.REFUSING_URL:
            return Reply(400, {}, b"{}")
        try:
            reply = answer(json.loads(body))
        except (KeyError, TypeError):
            reply = {"output": "no idea"}
        return Reply(200, {}, json.dumps(reply).encode())

    def refuse(*arguments, **_):
        attempts.append(arguments)
        raise OSError("This test has no network.")

    monkeypatch.setattr(Outbound, "post", post)
    for owner, name in ((socket, "getaddrinfo"), (socket, "gethostbyname"), (socket.socket, "connect")):
        monkeypatch.setattr(owner, name, refuse)
    yield
    assert attempts == []


@pytest.mark.timeout(150 * EXAMPLES)
def test_no_request_gets_a_500_or_an_answer_outside_the_schema(cast, no_network, monkeypatch):
    # As under Django's test client, a request must not close the connection that holds the test's transaction.
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)
    fuzzer, send = Fuzzer(EXAMPLES), Api.send

    def fuzz_then_send(api, method, path, body=None, **options):
        fuzzer.before(api, method, path, body)
        return send(api, method, path, body, **options)

    monkeypatch.setattr(Api, "send", fuzz_then_send)
    tour.take(cast)
    fuzzer.the_rest(cast.admin)
    print(f"{fuzzer.statuses.total()} requests: {dict(sorted(fuzzer.statuses.items()))}")
    print(f"{len(fuzzer.succeeded)} of {len(fuzzer.operations)} operations succeeded at least once.")
    print(f"Not these: {sorted(fuzzer.fuzzed - fuzzer.succeeded)}")
    assert not fuzzer.failures, pformat(fuzzer.failures, width=200)
    assert len(fuzzer.succeeded) > len(fuzzer.operations) / 2
