"""Help in plain text speaks only of what such a caller has."""

import re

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
