"""Plays the toy Counter door, from the main menu and back to it."""

from tests.support.board import MENU

DAY = 86400


async def count_to(board, caller, score, keys="1\r"):
    """Stays on the hiscores that follow the game."""
    caller.type(keys)
    await caller.sees("count 0")
    caller.type("+" * score + "f")
    await caller.sees("Tables")
    await board.settle()


async def to_menu(board, caller):
    caller.press("ctrl+x")
    await caller.sees(MENU)
    await board.settle()


async def score(board, caller, points, *, daily=False):
    await count_to(board, caller, points, "1yy" if daily else "1\r")
    await to_menu(board, caller)


async def hang_up(board, caller):
    """For good: a dropped line would be held."""
    caller.drop()
    await board.skip(1)
    await board.skip(6 * 60)
    await board.advance(2)
    assert not len(board.inner.nodes)
