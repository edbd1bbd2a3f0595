"""Times what follows a finished game: storing the result, and the pages that show it.

Playing to the end would take minutes, so each door is given a game that ends at its first key.
The tables, the marks and all that the board does next are the real ones.
"""

from dataclasses import replace
from functools import partial

from bbs.doors.kit import Door, Table, Visit
from scripts.benches.waits.callers import Caller, InCells, InHtml, InLines
from scripts.benches.waits.history import VARIANTS
from scripts.benches.waits.meter import REPEATS, Cost, MeteredBoard
from scripts.benches.waits.pages import place_of

_FAR_PAST_THE_MARKS = 20_000


async def _one_key_game(table: Table, visit: Visit) -> None:
    """W wins gold, and any other key falls short of bronze."""
    visit.hints = "W win  L lose"
    wins = await visit.key() == "w"
    score = _FAR_PAST_THE_MARKS if wins != table.low_wins else 1
    variant = VARIANTS[0] if callable(table.marks) and not visit.daily else ""
    await visit.finish(table, score, variant=variant)


def _shortened(door: Door, board: MeteredBoard) -> Door:
    today = door.dailies_on(board.inner.calendar.today())[-1]
    daily = replace(
        today,
        play=partial(_one_key_game, today.table),
        replaces=door.daily and door.daily.replaces,
        needs_screen=False,
    )
    play = partial(_one_key_game, door.tables[0])
    return replace(door, play=play, matches=None, daily=daily, needs_screen=False)


async def _timed(caller: Caller, what: str, *keys: str, repeats: int = 1) -> dict[str, Cost]:
    tries = []
    for _ in range(repeats):
        await caller.go(keys[:-1])
        tries.append(await caller.press(keys[-1]))
    return {f"{place_of(caller.node)} {what}, in {caller.medium.name.lower()}": Cost.median(tries)}


async def costs(board: MeteredBoard) -> dict[str, Cost]:
    """A daily has one try, so it is timed once."""
    catalog = board.inner.catalog
    doors = {name: _shortened(door, board) for name, door in catalog.doors.items() if door.daily}
    catalog.adopt(replace(catalog, doors=catalog.doors | doors))
    found: dict[str, Cost] = {}
    for caller in InCells(board, 0), InHtml(board, 1), InLines(board, 2):
        await caller.log_in()
        again = partial(_timed, caller, repeats=REPEATS)
        for door in map(catalog.keys.__getitem__, doors):
            found |= await again("after a win", door, "enter", "w")
            found |= await again("after a loss", door, "enter", "l")
            found |= await again("after a loss and its hint", door, "enter", "l", "enter")
            found |= await _timed(caller, "after the daily", door, "y", "y", "w")
        found |= await again("with all done", "t")
        found |= await again("with all done", "t", "s")
    return found
