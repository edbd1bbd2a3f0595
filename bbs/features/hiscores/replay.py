"""Plays a top score back, with pause, speed and seek."""

from dataclasses import dataclass

from typing_extensions import override

from bbs.ansi import Key
from bbs.board.pages import Node, Records
from bbs.board.play.board import Board
from bbs.board.play.replays import open_replay
from bbs.board.play.spectacle import Remote, Spectacle
from bbs.board.replays.tape import Tape
from bbs.store.games.scores import Entry, TableKey
from bbs.text import clock_face
from bbs.ui import Binding, Choice, Handle, Words

_SPEEDS = (0.5, 1, 2, 4, 8, 16)
_SEEKS_MS = {"left": -10_000, "right": 10_000, "pgup": -60_000, "pgdn": 60_000}
_SEEKS_MS |= {"home": -(1 << 40), "end": 1 << 40}
_SPEED_KEYS = {"+": 1, "-": -1, "=": 1, "up": 1, "down": -1}
_MIN_WAIT = 0.05
_STALE_SOUND_MS = 150


async def play_replay(board: Board, node: Node, key: TableKey, entry: Entry) -> None:
    """Shows a result's replay until the caller leaves."""
    tape = await open_replay(board, key, entry.result_id, entry.at, node)
    await play_tape(board, node, tape, entry.handle)


async def play_tape(board: Records, node: Node, tape: Tape, handle: str) -> None:
    """The same for any recording that the caller may see."""
    with node.looking_on("Watching a replay"):
        await _Player(board, node, tape, handle)


@dataclass
class _Player(Spectacle[Records]):
    """Time runs on while it waits for a key."""

    tape: Tape
    handle: str
    title = "A replay"
    about = "Pauses of more than two seconds are left out."
    gear = _SPEEDS.index(1)
    paused = False

    @override
    async def load(self) -> None:
        self.length = self.tape.milliseconds
        self.seek(0)

    def seek(self, to: float) -> None:
        self.at = max(0.0, min(to, self.length))
        self._frames = self.tape.frames(int(self.at))
        self._next = next(self._frames, None)
        self.at = max(self.at, self._next.at if self._next else 0)

    @override
    def billing(self) -> Words:
        return "A replay of ", Handle(self.handle), "'s game"

    @override
    def remote(self) -> Remote:
        keys = [
            Choice("Rewind", "left", "10 s"),
            Choice("Play" if self.paused else "Pause", "space"),
            Choice("Skip", "right", "10 s"),
            Choice("Slower", "-"),
            Choice("Faster", "+"),
        ]
        return Remote([("Time", self._time()), ("Speed", self._state())], keys)

    @override
    def draw(self) -> None:
        while self._next and self._next.at <= self.at:
            if _SPEEDS[self.gear] == 1 and self.at - self._next.at < _STALE_SOUND_MS:
                self.node.hear(self._next.sounds)
            self._next.draw(self.screen)
            self._next = next(self._frames, None)

    @override
    def status(self) -> str:
        return f"{self.handle[:14]} {self._time()} {self._state()}"

    def _time(self) -> str:
        return f"{_time_at(self.at)}/{_time_at(self.length)}"

    def _state(self) -> str:
        if self.paused:
            return "paused"
        return f"{_SPEEDS[self.gear]:g}x" if self._next else "end"

    @override
    def bindings(self) -> list[Binding]:
        seeking = "By 10 seconds; PgUp and PgDn by a minute; Home and End to the ends"
        return [
            Binding("space", "pause", self._pause),
            Binding(_SPEED_KEYS, "speed", self._shift, "From half speed to 16 times"),
            Binding(_SEEKS_MS, "seek", lambda step: self.seek(self.at + step), seeking),
        ]

    def _pause(self) -> None:
        self.paused = not self.paused

    def _shift(self, step: int) -> None:
        self.gear = max(0, min(self.gear + step, len(_SPEEDS) - 1))

    @override
    async def next_key(self) -> Key | None:
        self.node.display.occupied = bool(self._next) and not self.paused
        if self.paused or not self._next:
            return await self.node.event()
        clock = self.board.calendar.clock
        speed = _SPEEDS[self.gear]
        began = clock.monotonic()
        gap = (self._next.at - self.at) / 1000 / speed
        key = await self.node.event(max(_MIN_WAIT, gap))
        self.node.life.stir()
        passed = min(clock.monotonic() - began, max(_MIN_WAIT * 4, gap))
        self.at = min(self.at + passed * 1000 * speed, self.length)
        return key


def _time_at(milliseconds: float) -> str:
    return clock_face(int(milliseconds) // 1000)
