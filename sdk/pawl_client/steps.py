"""Operations are generators that yield what they need done, so one definition serves both clients."""

import asyncio
import random
import time
import uuid
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar
from urllib.parse import quote

import httpx
import msgspec

from pawl_client.errors import PawlError, Unavailable, WaitTimeout
from pawl_client.shapes import Shape

T = TypeVar("T")
LONGEST_PAUSE = 30.0


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    options: Mapping[str, Any] = field(default_factory=dict)


# A step is a call, answered with its response or its transport error, or a pause in seconds.
Steps: TypeAlias = Generator[Call | float, Any, T]


def run(steps: Steps[T], http: httpx.Client) -> T:
    outcome: httpx.Response | httpx.RequestError | None = None
    while True:
        try:
            step = steps.send(outcome)
        except StopIteration as finished:
            return finished.value  # type: ignore[no-any-return]
        if not isinstance(step, Call):
            time.sleep(step)
            continue
        try:
            outcome = http.request(step.method, step.path, **step.options)
        except httpx.RequestError as error:
            outcome = error


async def run_async(steps: Steps[T], http: httpx.AsyncClient) -> T:
    outcome: httpx.Response | httpx.RequestError | None = None
    while True:
        try:
            step = steps.send(outcome)
        except StopIteration as finished:
            return finished.value  # type: ignore[no-any-return]
        if not isinstance(step, Call):
            await asyncio.sleep(step)
            continue
        try:
            outcome = await http.request(step.method, step.path, **step.options)
        except httpx.RequestError as error:
            outcome = error


class _Problem(Shape, frozen=True):
    code: str
    message: str


class _ErrorBody(Shape, frozen=True):
    error: _Problem


def _failure(outcome: httpx.Response | httpx.RequestError) -> PawlError | None:
    if isinstance(outcome, httpx.RequestError):
        return Unavailable(f"Cannot reach Pawl at {outcome.request.url.netloc.decode()}: {outcome!r}")
    if outcome.is_success or outcome.status_code == httpx.codes.NOT_MODIFIED:
        return None
    try:
        problem = msgspec.json.decode(outcome.content, type=_ErrorBody).error
    except msgspec.DecodeError:
        problem = _Problem("unexpected-answer", f"{outcome.url} answered {outcome.status_code}.")
    passing = outcome.is_server_error or outcome.status_code == httpx.codes.TOO_MANY_REQUESTS
    return (Unavailable if passing else PawlError)(
        problem.message, status=outcome.status_code, code=problem.code, request_id=outcome.headers.get("X-Request-Id")
    )


def send(call: Call, attempts: int = 3) -> Steps[httpx.Response]:
    attempt = 1
    while True:
        outcome = yield call
        failure = _failure(outcome)
        if failure is None:
            return outcome  # type: ignore[no-any-return]
        if attempt == attempts or not isinstance(failure, Unavailable):
            raise failure
        asked = outcome.headers.get("Retry-After", "") if isinstance(outcome, httpx.Response) else ""
        yield min(LONGEST_PAUSE, float(asked) if asked.isdecimal() else random.uniform(0.1, 0.2) * 2**attempt)
        attempt += 1


def decode(response: httpx.Response, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(response.content, type=shape)
    except msgspec.DecodeError as error:
        raise Unavailable(f"{response.url} did not answer as Pawl does: {error}") from error


def path(template: str, *ids: str) -> str:
    """Fills in ids so that none can reach another route."""
    if any(not part.strip(".") for part in ids):
        raise PawlError("An id cannot be empty or only dots.")
    return template.format(*(quote(part, safe="") for part in ids))


def given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def posting(url: str, body: object) -> Call:
    """The key is fixed here, so a retry after a lost answer changes nothing twice."""
    headers = {"Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
    return Call("POST", url, {"content": msgspec.json.encode(body), "headers": headers})


def post(url: str, body: object, shape: type[T]) -> Steps[T]:
    return decode((yield from send(posting(url, body))), shape)


def get(url: str, shape: type[T]) -> Steps[T]:
    return decode((yield from send(Call("GET", url))), shape)


def poll(read: Callable[[], Steps[T]], settled: Callable[[T], bool], timeout: float, what: str) -> Steps[T]:
    """Reads until settled. An outage on the way only uses up time."""
    deadline, pause = time.monotonic() + timeout, 0.1
    while True:
        outage = ""
        try:
            if settled(value := (yield from read())):
                return value
        except Unavailable as error:
            outage = f" {error}"
        if (left := deadline - time.monotonic()) <= 0:
            raise WaitTimeout(f"No {what} within {timeout:g} seconds.{outage}")
        yield min(pause, left)
        pause = min(pause * 1.5, 3.0)
