import pytest

from tests.support.memories import Memories


@pytest.fixture
def space(cast):
    return Memories(cast)
