"""Times the pages that trying keys doesn't find.

They come before the login, or need some typing, another caller, or time to pass.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from scripts.benches.client import PATIENCE
from scripts.benches.waits.boards import TALKERS_KEY
from scripts.benches.waits.callers import Caller, InANarrowWindow, InCells, InHtml, InLines
from scripts.benches.waits.meter import REPEATS, Cost, MeteredBoard
from scripts.benches.waits.pages import place_of

Detour = Callable[[Caller], Awaitable[Cost]]
"""Leaves the caller on its page, and returns the cost of the last step."""

_TICKS_TO_THE_COUNCIL = 1000
"""At most."""


async def _first_prompt(caller: Caller) -> Cost:
    return await caller.connect()


async def _new_handle(caller: Caller) -> Cost:
    await caller.connect()
    return await caller.write("newcomer")


async def _keys(keys: tuple[str, ...], caller: Caller) -> Cost:
    await caller.go(keys[:-1])
    return await caller.press(keys[-1])


async def _bots_card(caller: Caller) -> Cost:
    door = next(door for door in caller.board.inner.catalog.shown.values() if door.house)
    assert door.house
    await caller.go(("m", "f"))
    return await caller.write(door.house.bots[0].name)


async def _postcard(caller: Caller) -> Cost:
    await caller.go(("p", "w"))
    if type(caller.node.display.page_in_view).__name__ == "_CardForm":
        # The last try's draft.
        await caller.press("esc")
        await caller.go(("p", "w"))
    await caller.press("enter")
    return await caller.write("Oslo, Norway")


async def _scrollback(caller: Caller) -> Cost:
    await caller.go((TALKERS_KEY,))
    # The program takes real time to print.
    async with asyncio.timeout(PATIENCE):
        while "2000" not in caller.node.display.screen.text():
            await asyncio.sleep(0.05)
            await caller.board.settle()
    await caller.press("ctrl+x")
    return await caller.press("up")


async def _watching(caller: Caller) -> Cost:
    player = InCells(caller.board, 2)
    await player.log_in()
    await player.go(("1", "enter"))
    row = list(caller.board.inner.nodes).index(player.node)
    return await _keys(("w", "home", *["down"] * row, "enter"), caller)


async def _council(caller: Caller) -> Cost:
    """It meets part of the way through Rush Hour's Peak."""
    await caller.go(("1", "k"))
    for _ in range(_TICKS_TO_THE_COUNCIL):
        cost = await caller.board.measure_time()
        if page := caller.node.display.page_in_view:
            if type(page).__name__ == "_Council":
                break
            await caller.press("enter")
        else:
            # It speeds the game up, and shows that the caller is still there.
            await caller.press("+")
    return cost


_IN_ANY_VIEW: tuple[Detour, ...] = partial(_keys, ("s", "n")), _bots_card, _postcard
_ON_A_SCREEN: tuple[Detour, ...] = _scrollback, _watching


def _named(caller: Caller, cost: Cost) -> dict[str, Cost]:
    return {f"{place_of(caller.node)} by a detour, in {caller.medium.name.lower()}": cost}


async def _before_the_login(caller: Caller, detour: Detour) -> dict[str, Cost]:
    tries = []
    for _ in range(REPEATS):
        tries.append(await detour(caller))
        found = _named(caller, Cost.median(tries))
        await caller.hang_up()
    return found


async def costs(board: MeteredBoard) -> dict[str, Cost]:
    """The council takes many ticks to reach, so it is timed once."""
    found = await _before_the_login(InANarrowWindow(board, 0), _first_prompt)
    for caller in InCells(board, 0), InHtml(board, 1), InLines(board, 2):
        for detour in _first_prompt, _new_handle:
            found |= await _before_the_login(caller, detour)
        await caller.log_in()
        has_a_screen = not isinstance(caller, InLines)
        for each in _IN_ANY_VIEW + (_ON_A_SCREEN if has_a_screen else ()):
            cost = Cost.median([await each(caller) for _ in range(REPEATS)])
            found |= _named(caller, cost)
        if has_a_screen:
            found |= _named(caller, await _council(caller))
        await caller.go(())
    return found
