"""Plays a top score back, with pause, speed and seek."""

import asyncio

from bbs.ansi import Screen
from bbs.board.board import Board
from bbs.board.node import Node
from bbs.board.play.feed import has_finished
from bbs.board.replays.tape import Tape
from bbs.board.screens.page import BACK
from bbs.board.screens.watching import SPOILER
from bbs.doors.kit import private
from bbs.store.scores import Entry, TableKey

_SPEEDS = (0.5, 1, 2, 4, 8, 16)
_SEEKS_MS = {"left": -10_000, "right": 10_000, "pgup": -60_000, "pgdn": 60_000}
_SEEKS_MS |= {"home": -(1 << 40), "end": 1 << 40}
_SPEED_KEYS = {"+": 1, "=": 1, "up": 1, "-": -1, "down": -1}
_SHORTEST_WAIT = 0.05
_HELP = """
{Y}A replay
{C}Space{w}       pause, or play
{C}+ -{w}         faster or slower, from half speed to 16 times
{C}Left Right{w}  back or on by 10 seconds
{C}PgUp PgDn{w}   by a minute
{C}Home End{w}    the start or the finish

Pauses of more than two seconds are left out.
"""


async def play_replay(board: Board, node: Node, key: TableKey, entry: Entry) -> None:
    hidden = key.day or board.catalog.table(key).spoilers
    if hidden and not await board.store.read(has_finished, key, node.caller.member_id):
        node.notice(SPOILER)
        return
    if board.lobby.keeps_secret(key.door, entry.at):
        node.notice("That match is still going on. Its replay opens when it is over.")
        return
    try:
        tape = Tape(await asyncio.to_thread(board.replays.path(entry.result_id).read_bytes))
    except OSError:
        tape = Tape(b"")
    if not tape.chunks:
        node.notice("That score has no replay. They are kept for the all-time top 15.")
        return
    with node.doing("Watching a replay"), node.helped_by([_HELP]), private(node, "") as screen:
        await _run(board, node, _Player(tape, screen), entry.handle)


class _Player:
    def __init__(self, tape: Tape, screen: Screen) -> None:
        self._tape, self._screen = tape, screen
        self.length = tape.milliseconds
        self.seek(0)

    def seek(self, to: float) -> None:
        self.at = max(0.0, min(to, self.length))
        self._frames = self._tape.frames(int(self.at))
        self._next = next(self._frames, None)
        self.at = max(self.at, self._next.at if self._next else 0)
        self.advance(0)

    def advance(self, milliseconds: float) -> None:
        self.at = min(self.at + milliseconds, self.length)
        while self._next and self._next.at <= self.at:
            self._next.draw(self._screen)
            self._next = next(self._frames, None)

    @property
    def until_next(self) -> float | None:
        """Milliseconds, or None at the end."""
        return self._next.at - self.at if self._next else None


async def _run(board: Board, node: Node, player: _Player, handle: str) -> None:
    gear, paused = _SPEEDS.index(1), False
    while True:
        speed, gap = _SPEEDS[gear], None if paused else player.until_next
        state = "paused" if paused else "end" if gap is None else f"{speed:g}x"
        place = f"{_clock_face(player.at)}/{_clock_face(player.length)} {state}"
        node.hints = f"{handle[:14]} {place}  Space pause  +/- speed  Left/Right seek  Q back"
        node.occupied, began = gap is not None, board.clock.monotonic()
        key = await node.event(None if gap is None else max(_SHORTEST_WAIT, gap / 1000 / speed))
        if gap is not None:
            node.active_at = now = board.clock.monotonic()
            player.advance(
                min(now - began, max(_SHORTEST_WAIT * 4, gap / 1000 / speed)) * 1000 * speed
            )
        if key is None:
            continue
        if key.lower() in BACK:
            return
        paused ^= key == " "
        gear = max(0, min(gear + _SPEED_KEYS.get(key, 0), len(_SPEEDS) - 1))
        if key in _SEEKS_MS:
            player.seek(player.at + _SEEKS_MS[key])


def _clock_face(milliseconds: float) -> str:
    minutes, seconds = divmod(int(milliseconds) // 1000, 60)
    return f"{minutes}:{seconds:02}"
