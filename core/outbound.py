"""The one way out: no redirects, limits on time and size, and connections only to addresses that were checked."""

import asyncio
import socket
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import aiohttp
from aiohttp.abc import AbstractResolver, ResolveResult
from yarl import URL

from core.addresses import AddressPolicy, Blocked, blocked

__all__ = ["Blocked", "Outbound", "Reply", "Silent", "TooLarge", "Unreachable", "post_once"]

MAX_REPLY_BYTES = 4 * 1024 * 1024


class Unreachable(Exception):
    """No connection, a broken one, or no answer in time."""


class Silent(Unreachable):
    """It took the connection, and did not answer in time."""


class TooLarge(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes


class _CheckingResolver(AbstractResolver):
    """The connector dials what this returns, so a name cannot change its address after the check."""

    def __init__(self, policy: AddressPolicy, inner: AbstractResolver) -> None:
        self._policy, self._inner = policy, inner

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        found = await self._inner.resolve(host, port, family)
        allowed = [result for result in found if self._policy.allows(host, result["host"])]
        if not allowed:
            raise blocked(host)
        return allowed

    async def close(self) -> None:
        await self._inner.close()


class Outbound:
    def __init__(self, allow: Iterable[str], resolver: AbstractResolver | None = None) -> None:
        self._policy = AddressPolicy(allow)
        self._resolver = resolver
        self._checked: dict[str, URL] = {}

    async def __aenter__(self) -> Self:
        resolver = _CheckingResolver(self._policy, self._resolver or aiohttp.ThreadedResolver())
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(resolver=resolver, limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"user-agent": "pawl"},
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    async def post(self, url: str, body: bytes, headers: Mapping[str, str], timeout: float = 60) -> Reply:
        target = self._check(url)
        limits = aiohttp.ClientTimeout(total=timeout, sock_connect=10)
        try:
            async with self._session.post(
                target, data=body, headers=headers, timeout=limits, allow_redirects=False
            ) as response:
                received = bytearray()
                async for chunk in response.content.iter_chunked(65536):
                    received += chunk
                    if len(received) > MAX_REPLY_BYTES:
                        raise TooLarge(f"The answer from {target.host} is over {MAX_REPLY_BYTES:,} bytes.")
                return Reply(response.status, response.headers, bytes(received))
        except TimeoutError as error:
            kind = Unreachable if isinstance(error, aiohttp.ConnectionTimeoutError) else Silent
            raise kind(f"{target.host} did not answer in time.") from error
        except aiohttp.ClientError as error:
            # The error's own text can hold the URL, which for a chat webhook is the secret.
            raise Unreachable(f"No connection to {target.host}:{target.port} ({type(error).__name__}).") from error

    def _check(self, url: str) -> URL:
        if url not in self._checked:
            self._policy.check_url(url)
            try:
                target = URL(url)
            except ValueError as error:
                raise Blocked("This URL cannot be read.") from error
            # Again in the form that is dialled: normalising can turn look-alike digits into an address.
            self._policy.check_url(str(target))
            self._checked[url] = target
        return self._checked[url]


def post_once(allow: Iterable[str], url: str, body: bytes, headers: Mapping[str, str], timeout: float = 15) -> Reply:
    """One call from synchronous code."""

    async def call() -> Reply:
        async with Outbound(allow) as http:
            return await http.post(url, body, headers, timeout)

    return asyncio.run(call())
