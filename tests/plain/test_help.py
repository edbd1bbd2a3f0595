"""Help in plain text speaks only of what such a caller has."""

import re

from safecracker import DOOR as SAFECRACKER

from tests.endurance.test_monkey import MENU_KEYS

FOR_THE_EYE = re.compile(r"(?i)up/down|arrows|highlight|scroll|click|cursor|marked has|red mark")


async def test_no_page_speaks_of_arrows_or_of_what_is_drawn(board):
    caller = await board.plain("ann")
    for way in *MENU_KEYS, *"12345", "kb":
        await caller.enter(*way)
        heard = await caller.enter("/help")
        assert not FOR_THE_EYE.search(heard), heard
        await caller.enter("/menu")


async def test_a_page_names_its_keys_and_commands_as_they_are_typed(board):
    caller = await board.plain("ann")
    await caller.enter("k", "")
    assert "hire NAME: send a burglar" in await caller.enter("help")
    await caller.enter("menu", "a")
    assert "/Esc: leave" in await caller.enter("/help")


async def test_help_under_a_question_says_that_its_keys_must_wait(board):
    await board.add_member("bob")
    caller = await board.plain("ann")
    await caller.enter("l")
    assert "when you have answered" not in await caller.enter("/help")
    await caller.enter("w")
    assert "when you have answered" in await caller.enter("/help")


async def test_a_door_with_only_a_cursor_names_words_that_work(start_board):
    board = await start_board(doors=[SAFECRACKER])
    caller = await board.plain("ann")
    assert "menu" not in await caller.enter("1", "")
    listed = await caller.enter("?")
    assert "/help" in listed
    assert "/menu" in listed
    assert "Each miss narrows it" in await caller.enter("/help")
    assert "Try 2" in await caller.enter("999")
