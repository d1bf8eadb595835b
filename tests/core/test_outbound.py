import asyncio
import socket
import time

import pytest
from aiohttp.abc import AbstractResolver

from core import outbound
from core.addresses import AddressPolicy
from core.outbound import Blocked, Outbound, TooLarge, Unreachable, post_once


class FakeResolver(AbstractResolver):
    """Every name is this machine."""

    async def resolve(self, host, port=0, family=socket.AF_INET):
        return [{"hostname": host, "host": "127.0.0.1", "port": port, "family": socket.AF_INET, "proto": 0, "flags": 0}]

    async def close(self):
        pass


def post_by_name(allow, server):
    async def call():
        async with Outbound(allow, FakeResolver()) as http:
            return await http.post(f"http://agent.example:{server.server_port}/", b"{}", {})

    return asyncio.run(call())


@pytest.mark.parametrize(
    "address",
    ["127.0.0.1", "10.1.2.3", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1", "::1", "fd00::1", "::ffff:10.0.0.1",
     "64:ff9b::a00:1", "2002:a00:1::"],
)  # fmt: skip
def test_the_policy_allows_no_address_that_is_not_global(address):
    assert not AddressPolicy([]).allows("agent.example", address)


def test_the_policy_allows_global_addresses_and_what_is_listed():
    policy = AddressPolicy(["10.0.0.0/8", "Agent.Internal"])
    assert policy.allows("a.example", "93.184.216.34")
    assert policy.allows("a.example", "10.9.9.9")
    assert policy.allows("agent.internal", "192.168.0.1")
    assert not policy.allows("other.internal", "192.168.0.1")


def test_a_name_that_leads_to_a_private_address_is_never_dialled(stub):
    server = stub(lambda body: {})
    with pytest.raises(Blocked, match="PAWL_OUTBOUND_ALLOW"):
        post_by_name([], server)
    assert server.calls == []
    assert post_by_name(["127.0.0.1"], server).status == 200


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "2130706433", "127.1", "[::ffff:127.0.0.1]", "１２７.0.0.1", "u:p@127.0.0.1"]
)
def test_no_spelling_of_loopback_gets_through(stub, host):
    server = stub(lambda body: {})
    with pytest.raises(Blocked):
        post_once([], f"http://{host}:{server.server_port}/", b"{}", {})
    assert server.calls == []


def test_a_redirect_is_not_followed(stub):
    target = stub(lambda body: {})
    first = stub(lambda body: (307, {}, {"location": target.url}))
    assert post_once(["127.0.0.1"], first.url, b"{}", {}).status == 307
    assert target.calls == []


def test_time_and_size_are_limited(stub, monkeypatch):
    monkeypatch.setattr(outbound, "MAX_REPLY_BYTES", 100)
    with pytest.raises(TooLarge):
        post_once(["127.0.0.1"], stub(lambda body: "x" * 200).url, b"{}", {})
    with pytest.raises(Unreachable, match="in time"):
        post_once(["127.0.0.1"], stub(lambda body: time.sleep(1)).url, b"{}", {}, timeout=0.05)
