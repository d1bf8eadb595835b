import pytest

from evaluations.runners import retries
from tests.evaluations.bench import Bench


@pytest.fixture
def bench(cast, waits):
    return Bench(cast)


@pytest.fixture
def waits(monkeypatch):
    """The pauses between attempts, recorded and not slept."""
    asked = []

    async def sleep(seconds):
        asked.append(seconds)

    monkeypatch.setattr(retries, "sleep", sleep)
    return asked
