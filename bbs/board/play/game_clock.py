"""A lone player's ticks and keys, and the pauses between them."""

import math
from collections.abc import AsyncIterator

from bbs.ansi import Key, Theme
from bbs.board.pages import Node
from bbs.board.play.board import Board
from bbs.board.play.broadcast import Broadcast
from bbs.doors.kit import Tick
from bbs.runtime.ticker import Ticker
from bbs.ui import Binding, remark

_TICK = Tick()
_PAUSED = remark("Paused: your game waited for you."), Binding("space", "carries on")
# At this pace a replay takes only the ticks' frames, so that a key's can't crowd one out.
_BRISK_TICKS_PER_SECOND = 3
_COUNTDOWN_SECONDS = 3


class GameClock:
    """It runs only while the caller can see the game. Each wait publishes the screen."""

    def __init__(self, board: Board, node: Node, broadcast: Broadcast, *, can_pause: bool) -> None:
        self._clock = board.clock
        self._node = node
        self._broadcast = broadcast
        self._can_pause = can_pause
        self._ticker = Ticker(board.clock, node.wake, board.punctuality)
        self._is_paused = False
        self._was_interrupted = False
        self.had_input = False

    def pace(self, ticks_per_second: float) -> None:
        """Sets the rate. 0 stops the ticks."""
        self._ticker.pace(ticks_per_second)

    def interrupt(self) -> None:
        """The caller is looking at something else, so the next tick comes a whole period after."""
        self._was_interrupted = True

    def pause(self) -> None:
        """A game that ticks now waits for a key."""
        self._is_paused = self._can_pause and self._ticker.rate > 0

    def stop(self) -> None:
        """Cancels the next tick."""
        self._ticker.stop()

    async def key(self) -> Key:
        """The next key, with no ticks meanwhile."""
        self._broadcast.publish()
        self.interrupt()
        key = await self._node.key()
        self._is_paused = False
        self.had_input = True
        return key

    async def events(self) -> AsyncIterator[Key | Tick]:
        """Ticks and keys, as they come."""
        node = self._node
        ticker = self._ticker
        ticked = True
        while True:
            if self._is_paused:
                with node.display.cover(bindings=_PAUSED):
                    await self.key()
            if self._was_interrupted:
                self._was_interrupted = False
                ticker.restart()
            if ticker.take():
                ticked = True
                yield _TICK
                self.had_input = True
                continue
            self._broadcast.publish(record=ticked or ticker.rate < _BRISK_TICKS_PER_SECOND)
            helps = node.helps_read
            answers = node.pages_answered
            ticked = False
            key = await node.event()
            self._was_interrupted = helps != node.helps_read
            if answers != node.pages_answered:
                await self._count_down()
            if key is not None:
                self.had_input = True
                yield key

    async def _count_down(self) -> None:
        """Whoever has been typing needs a moment to find the game's keys again."""
        self.interrupt()
        if not self._can_pause or self._ticker.rate < _BRISK_TICKS_PER_SECOND:
            return
        node = self._node
        ends_at = self._clock.monotonic() + _COUNTDOWN_SECONDS
        while (left := ends_at - self._clock.monotonic()) > 0:
            second = math.ceil(left)
            # Not on the bottom row, which is saying that the answer has gone.
            view = node.screen.copy()
            view.centre(0, f"  Get ready: the game goes on in {second}  ", Theme.NOTICE)
            with node.display.cover(overlay=view):
                await node.event(left - second + 1)
