import pytest

from tests.doors.quake.street.neighbours import DOORS, WITH_BOTS, WITHOUT_BOTS, Neighbours


@pytest.fixture
async def street(start_board):
    """Ann has $160 and Bob $80, and their shutters are open."""
    street = Neighbours(await start_board(WITHOUT_BOTS, doors=DOORS))
    await street.move_in(ann=4, bob=2)
    await street.pass_days(3)
    return street


@pytest.fixture
async def bots_street(start_board):
    """Ann has just moved in, with $160."""
    street = Neighbours(await start_board(WITH_BOTS, doors=DOORS))
    await street.move_in(ann=4)
    return street
