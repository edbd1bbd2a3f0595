"""Plays a replay to one viewer, who can pause it, change its pace and seek."""

from collections.abc import Iterator

from bbs.board.node.node import Node
from bbs.board.replays.tape import Frame, Tape
from bbs.runtime.clock import Clock
from bbs.runtime.slices import Work, in_slices
from bbs.web.lines.messages import Seek, Speed
from bbs.web.lines.terminal import CellTerminal

_MIN_WAIT = 0.05
_MAX_WAIT = 0.25
"""The longer keeps the seek bar moving through a pause in the game."""
_MAX_HEARD_SPEED = 2


class Playback:
    """One viewer's place in a tape."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._at = 0.0
        self._speed = 1.0
        self._wanted: int | None = 0
        self._frames: Iterator[Frame] = iter(())
        self._next: Frame | None = None

    def steer(self, message: Seek | Speed) -> None:
        """Takes the viewer's wish for another place or speed."""
        if isinstance(message, Seek):
            self._wanted = message.at
        else:
            self._speed = message.times

    async def play(self, tape: Tape, node: Node, terminal: CellTerminal) -> None:
        """Sends frames as they fall due, until it is cancelled."""
        while True:
            if seeking := self._wanted is not None:
                self._seek(tape)
            await in_slices(self._draw(node, heard=not seeking and self._speed <= _MAX_HEARD_SPEED))
            if self._wanted is not None:
                continue
            if not terminal.connection.congested:
                at = round(self._at) if self._next else tape.milliseconds
                terminal.tell("position", at=at, length=tape.milliseconds)
            await self._wait(node)

    def _seek(self, tape: Tape) -> None:
        wanted = min(self._wanted or 0, tape.milliseconds)
        self._wanted = None
        self._frames = tape.frames(wanted)
        self._next = next(self._frames, None)
        self._at = max(wanted, self._next.at if self._next else 0)

    def _draw(self, node: Node, *, heard: bool) -> Work[None]:
        while self._next and self._next.at <= self._at:
            self._next.draw(node.screen)
            node.hear(self._next.sounds if heard else ())
            self._next = next(self._frames, None)
            yield

    async def _wait(self, node: Node) -> None:
        speed = self._speed
        began = self._clock.monotonic()
        if not (speed and self._next):
            await node.event()
            return
        gap = (self._next.at - self._at) / 1000 / speed
        await node.event(max(_MIN_WAIT, min(gap, _MAX_WAIT)))
        self._at += min(self._clock.monotonic() - began, 2 * _MAX_WAIT) * 1000 * speed
