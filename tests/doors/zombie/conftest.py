from datetime import datetime, timedelta

import pytest

from bbs.doors.testing.clock import NOON, ManualClock
from bbs.doors.zombie.dailies import ROTA


@pytest.fixture
def board_on_a_day_of(start_board):
    async def start(title):
        noons = (NOON + timedelta(days) for days in range(10))
        noon = next(noon for noon in noons if ROTA.on(datetime.date(noon)).title == title)
        return await start_board(clock=ManualClock(noon))

    return start
