"""As many dailies as the stock doors have, with a medal in each."""

import re
from dataclasses import replace

from tests.support.counter import count_to, to_menu
from tests.support.medals import MEDALLISTS

FIVE = [*MEDALLISTS, replace(MEDALLISTS[0], name="middle", title="Middle", position=9)]


async def test_today_sharing_and_the_bulletin_hold_all_five(start_board):
    board = await start_board(doors=FIVE)
    ann = await board.member("ann")
    for number in range(1, 6):
        await count_to(board, ann, 3, f"{number}yy")
        await to_menu(board, ann)
    ann.type("t")
    await ann.sees("The daily challenges")
    assert ann.text.count("√") == 5
    ann.type("s")
    await ann.sees(r"^North: gold, East: gold, South: gold *\nWest: gold, Middle: gold")
    today = board.inner.calendar.today()
    await board.skip(2 * 86400)
    await board.command("bulletin", "run", "--date", today)
    shown = (await board.command("bulletin", "show", "--date", today)).output
    assert "GGGGG" in shown
    assert re.search(r"brings\W+North.*East.*South.*West.*Middle", shown, re.S)
