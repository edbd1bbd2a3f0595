"""A newcomer with nothing but a line client, 40 columns wide, who acts on what they are told."""

import re

from tests.doors.worldbar.test_lines import play_to_the_end
from tests.support.board import MENU, PASSWORD

MOST_TURNS = 200


async def sign_up(caller):
    assert "Handle:" in caller.text
    assert "Sign up?" in await caller.enter("Ann Lee")
    assert MENU in await caller.enter("yes", PASSWORD, PASSWORD)


async def solve_a_track(caller):
    await caller.enter("digibot", "", "")
    assert "robot at 1, floor 2 to 3, end flag at 4" in await caller.enter("row 1")
    caller.client.type("forward 3", "run")
    await caller.hears("Gold medal")


async def finish_worldbar(board, caller):
    await caller.enter("worldbar", "opponents", "")
    await play_to_the_end(board, caller)


async def bring_in_a_harvest(caller):
    heard = await caller.enter("zombie", "homestead")
    for _ in range(MOST_TURNS):
        if "The last harvest is in" in heard or "Sold up" in heard:
            return
        heard = await caller.enter("")
    raise AssertionError(caller.transcript)


async def test_a_whole_first_call(board):
    await board.add_member("bob")
    caller = await board.dial_plain()
    await sign_up(caller)
    await solve_a_track(caller)
    await caller.enter("/menu")
    await finish_worldbar(board, caller)
    await caller.enter("", "/menu")
    await bring_in_a_harvest(caller)
    await caller.enter("", "/menu", "letters", "write")
    await caller.enter("bob", "Dear Bob,", "", "I came by lines.", ".", "yes")
    await caller.enter("/menu", "goodbye")
    assert "Goodbye, Ann Lee." in caller.text
    assert caller.hung_up

    bob = await board.plain("bob")
    assert "Dear Bob, I came by lines." in await bob.enter("letters", "1")
    card = await bob.enter("card")
    for game in "Digibot", "Worldbar", "Homestead":
        assert re.search(rf"\d\. [^.]*{game}", card), card
