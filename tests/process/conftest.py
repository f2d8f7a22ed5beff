import pytest

from tests.rig.standin import StandIn


@pytest.fixture
async def standin():
    async with StandIn(servers=2) as started:
        yield started
