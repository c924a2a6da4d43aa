import pytest

from tests.support.mirror import Mirror


@pytest.fixture
def mirror():
    with Mirror() as server:
        yield server
