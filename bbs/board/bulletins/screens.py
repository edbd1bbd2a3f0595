"""A caller reads the newest bulletin, and leafs back through the others."""

from dataclasses import replace
from datetime import date

from bbs.ansi import Box, Screen, Theme, panel
from bbs.board.board import Board
from bbs.board.bulletins import view
from bbs.board.node import Node
from bbs.board.screens.page import BACK, page
from bbs.doors.kit import choose, in_slices
from bbs.store import bulletins as stored

_HELP = """
{Y}Bulletins{w}

Each night the board writes up the day just ended: the best results in each
door, records and who lost them, the all-time leaders, the daily challenges
and their streaks, new tracks and maps, postcards, and thanks to donors.

  {C}Up Down{w}     Scroll; {C}Space{w}, {C}PgUp{w} and {C}PgDn{w} go a screen at a time
  {C}Left Right{w}  The day before, and the day after
  {C}L{w}           Choose a day from the list
  {C}Q{w}           Back

A streak is the number of days running on which you have tried one door's
daily challenge, win or lose.
"""

_ROWS = 23
_FAR = 1 << 20
_SCROLL = {"up": -1, "down": 1, "enter": 1, "home": -_FAR, "end": _FAR}
_SCROLL |= {"pgup": 2 - _ROWS, "pgdn": _ROWS - 2, " ": _ROWS - 2}
_MOST_LISTED = 400


async def bulletins(board: Board, node: Node) -> None:
    newest = await board.store.read(stored.newest_day)
    unread = newest != node.caller.preferences.bulletin_read
    node.prefer(replace(node.caller.preferences, bulletin_read=newest))
    await read_bulletins(board, node, newest if unread else "")


async def read_bulletins(board: Board, node: Node, day: str) -> None:
    """Start on `day`, or else on the latest, which may be a preview of today's."""
    with page(node, "Reading bulletins", "? help  Q back", _HELP) as screen:
        days = list(await board.store.read(stored.days, str(board.today())))
        if not days:
            await _none_yet(board, node, screen)
            return
        index: int | None = days.index(day) if day in days else 0
        while index is not None:
            index = await _read(board, node, screen, days, index)


async def _read(
    board: Board, node: Node, screen: Screen, days: list[str], index: int
) -> int | None:
    """The index of the next one to read, or None to leave."""
    bulletin = await board.store.read(stored.get, days[index])
    if not bulletin:
        return None
    sheet, top = await in_slices(view.lay_out(bulletin, board.config.board.name)), 0
    while True:
        _draw(screen, sheet, top)
        more = "Space more  " if top + _ROWS < sheet.height else "Up scroll  " * bool(top)
        node.hints = f"{more}Left older  Right newer  L list  ? help  Q back"
        key = (await node.key()).lower()
        if key in BACK:
            return None
        if key in ("left", "right"):
            if 0 <= (other := index + (1 if key == "left" else -1)) < len(days):
                return other
            node.notice(f"This is the {'first' if key == 'left' else 'latest'} bulletin.")
        elif key == "l" and (picked := await _pick(node, days, index)) is not None:
            return picked
        top = max(0, min(top + _SCROLL.get(key, 0), sheet.height - _ROWS))


def _draw(screen: Screen, sheet: Screen, top: int) -> None:
    screen.clear()
    screen.paste(sheet, part=Box(0, top, sheet.width, _ROWS))
    if top + _ROWS < sheet.height:
        screen.write(79, _ROWS - 1, "▼", Theme.KEY)


async def _pick(node: Node, days: list[str], index: int) -> int | None:
    first = max(0, index - _MOST_LISTED // 2)
    names = [view.long_date(date.fromisoformat(day)) for day in days[first : first + _MOST_LISTED]]
    picked = await choose(node, "Bulletins", names, index - first)
    return None if picked is None else first + picked


async def _none_yet(board: Board, node: Node, screen: Screen) -> None:
    screen.paste(view.masthead())
    inside = panel(screen, Box(0, 8, 80, 15), "Hold the front page")
    due = f"The first bulletin comes out at {board.config.nightly_time:%H:%M}, {board.config.zone}."
    screen.centre(inside.y + 5, due, Theme.STRONG)
    screen.centre(inside.y + 7, "Play a door today, and you could be in it.")
    while (await node.key()).lower() not in (*BACK, "enter"):
        pass
