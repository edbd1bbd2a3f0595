import pytest

from bbs.doors.worldbar.door import DOOR
from tests.doors.worldbar.calling import A_PAIR_IN_EACH_HAND


@pytest.fixture
async def board(start_board):
    board = await start_board(doors=[DOOR])
    board.seed(A_PAIR_IN_EACH_HAND)
    return board
